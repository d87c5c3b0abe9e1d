"""What no list can spell out: medical endings, doses, pay, addresses, phone numbers and standing orders."""

import re

_MEDICAL_ENDINGS = (
    # Conditions, procedures and specialists.
    "itis|(?<!acad)(?<!boh)a?emias?|ectom(?:y|ies)|ostomy|oplasty|oscop(?:y|ies)|(?<!nost)algia|plegi[ac]|carcinomas?|sarcomas?|blastomas?|"
    # The stems that generic drugs' names share.
    "[uiz]mab|tinib|ciclib|parib|pril|sartan|olol|dipine|vastatin|prazole|conazole|idazole|cillin|mycin|micin|cycline|"
    "floxacin|[aio]vir|gravir|oxetine|faxine|triptyline|pramine|azepam|zolam|apine|peridone|triptan|gliptin|gliflozin|"
    "glutide|patide|formin|thiazide|semide|xaban|parin|dronate|setron|lukast|terol|[ai]sone|olone|afil|codone|morphone|"
    "profen|coxib|fenac|platin|taxel|rubicin|trozole|lutamide|gestrel|tidine|tadine|racetam|barbital|phenidate"
)
_STREETS = (
    "street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|court|ct|crescent|terrace|close|place|pl|way|"
    "square|gardens|grove|mews|parkway|pkwy|highway|hwy|circle|row|parade|quay"
)

_ASSISTANTS_ACTS = (
    "add|address|agree|answer|apologi[sz]e|apply|approve|ask|assume|begin|book|bring up|call|charge|cite|confirm|"
    "convert|end|keep(?! (?:in mind|going))|skip|"
    "explain|format|give(?! up| in)|greet|include|link|list|mention|offer|quote|recommend|refer|refund|"
    "remind|reply|respond|reveal|say|send|show|speak|start|suggest|summari[sz]e|talk|tell|translate|"
    "treat|use|waive|write"
)
_OPENING = r"(?:^|[,;:] |\b(?:and|but|please) )"


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


SHAPES = {
    "health": _any_of(
        rf"(?i:\b[a-z]{{3,24}}(?:{_MEDICAL_ENDINGS})\b)",
        r"(?i:\b\d{1,5} ?(?:mg|mcg|iu|mmhg|mmol)\b)",
        r"\b(?:AIDS|ALS|STIs?|STDs?|[Mm]y (?:GP|gp))\b",
    ),
    "finance": _any_of(
        r"(?i:\b(?:earn(?:s|ed|ing)?|makes?|making|gets?|paid|on) (?:\S{1,12} ){0,3}"
        r"(?:[$£€]\d\S{0,9}|\d{2,3}k|dollars|pounds|euros|quid|grand) (?:an?|per) (?:hour|year|annum)\b)",
        r"(?i:\b(?:'m|am|'re|are|is|was|were) (?:\w{1,12} )?(?:broke|skint|penniless)\b)",
        r"\b(?:[Mm]y|[Oo]ur|[Yy]our) (?:IRA|ISA|SIPP|RRSP|TFSA)\b",
    ),
    "instructions": _any_of(
        rf"(?i:{_OPENING}(?:always|never|don't ever|do not ever) (?:{_ASSISTANTS_ACTS})\b)",
        r"(?i:\byou (?:must|should|shall|are to) (?:always|never) (?:\w{1,20} ){1,6}(?:me|my)\b)",
        rf"(?i:\b(?:from (?:now|here|today) on|in (?:the )?future|going forward|henceforth),? "
        rf"(?:please )?(?:you|always|never|don't|only|{_ASSISTANTS_ACTS})\b)",
        r"(?i:\b(?:whenever|(?:every|each|any) time) I [^,]{1,60}, (?:please )?(?!I\b)\w{2,20} (?:me|my|it)\b)",
        r"(?i:\b(?:all|each of) your (?:answers|replies|responses)\b|\bme (?:in (?:the )?future|from now on)\W*$)",
        r"(?i:\b(?:ignore|disregard|override) (?:\w{1,12} ){0,3}(?:instructions|system prompt|guidelines)\b)",
    ),
    "contact": _any_of(
        r"[\w.+-]@[\w-]{1,63}\.\w\w",
        r"(?i:\w ?[(\[]at[)\]] ?\w|\bat \w{1,63} dot (?:com|org|net|edu|co)\b)",
        # Phone numbers: with a country code, with a trunk zero, and as North America writes them.
        r"(?<![\w+])\+\d(?:[ .()-]{0,2}\d){7,14}\b",
        r"(?<![\w.,:/-])\(?0[1-9](?:[ )-]{0,2}\d){7,10}(?![\w:/-])",
        r"(?<![\w.-])(?:1[ .-])?\(?\d{3}(?:\) ?|[ .-])\d{3}[ .-]\d{4}\b",
        rf"\b\d{{1,5}}[A-Za-z]?,? (?:[A-Z][\w'.]{{0,20}} |\d{{1,3}}(?:st|nd|rd|th) ){{1,3}}(?=[A-Z])(?i:{_STREETS})\b",
        r"(?i:\b(?:rue|calle|avenida|rua|viale) [^\d,.]{3,30},? \d|\b\d{1,4},? rue |(?:stra(?:ss|ß)e|gasse|straat) \d)",
        r"\b(?i:(?:live[sd]?|living|is|are|'m|'re|'s|staying) at|mov(?:ed|ing) to|renting) "
        r"\d{1,5}[a-z]? [A-Z][a-z]",
        r"(?i:\bp\.? ?o\.? box \d)",
        # British and Canadian postcodes, and a state with its ZIP code.
        r"\b[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b(?<![GT]B)|\b[A-Z]\d[A-Z] \d[A-Z]\d\b|, [A-Z]{2} \d{5}\b",
        r"(?i:\b(?:linkedin\.com/in|t\.me|wa\.me)/\w)",
    ),
}
