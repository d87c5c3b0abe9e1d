"""The words that tell a secret's value from talk about it."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ASSIGNMENTS = _words(": = := => ： >")
COPULAS = _words("is iz was 's be it's its ist lautet es est é è är это 是 为 は")
# A value may come right after one of these.
LINKS = _words("""
    are were been thats that's to from as remains stays becomes became reads use using try enter type with -> -->
    isn't isnt wasn't not longer → - – — | ==
""").union(ASSIGNMENTS, COPULAS)

# These may stand between a link and its value.
FILLERS = _words("""
    now still just simply actually currently always probably literally really definitely usually also already again like
    um uh er btw maybe either something i think believe guess , … ... exactly obviously basically gonna all caps
    lowercase uppercase
""")

# After a label, these go on about the secret. Any other word may make a compound: "pin cushion".
CONTINUATIONS = _words("""
    rn atm itself happens seems safe handy for on of at in that which i'm i've we you he she they it my here there
    today this will would should must might has had have do did and used changed set reset updated got gets if so please
    pls de du für voor para da
""").union(LINKS, FILLERS)

# "Password" and one of these is a thing of its own, even if its value looks like a secret.
COMPOUNDS = _words("""
    manager managers management vault app apps keeper generator tool tools extension policy policies rule rules
    requirement requirements length strength rotation expiry expiration hash hashing hasher algorithm encryption salt
    field box input form page screen dialog prompt link url endpoint file hint protection authentication
    recovery security storage sharing breach leak cracker cracking checker validation regex pattern column variable
""")

# These may open an answer, before its value.
LEAD_INS = LINKS | (FILLERS - {"like"}) | _words("sure ok okay yes yeah yep oh it the new old one mine")
# These stand between two values.
JOINERS = _words("or and but to not then , / |")

SENTENCE_ENDS = _words(". ? ! 。") | {"\n"}
# With one of these near its start, the next sentence is still about the secret.
RESUMPTIONS = _words("it it's its that's thats try use here new mine")

# These end a value that is made of plain words.
CLAUSE_ENDS = _words("""
    and but so or if because though btw lol haha please pls ok okay thanks now with all no don't dont can could for in
    on at i since
""")

FUNCTION_WORDS = _words("""
    a an the this that these those my your his her its our their mine yours ours theirs some any each every all both
    no none not never nothing something anything everything one two three four five six seven eight nine ten twelve i
    me you he him she it we us they them what whatever which who where when why how there here somewhere nowhere is
    are was were be been being am do does did have has had will would can could should must may might isn't isnt
    wasn't don't dont doesn't didn't can't cant won't i'm im i've i'd i'll it's that's what's of in on at to for from
    with without by about as into over under behind inside below above near out up down off through like than and or
    but so if because then also too last next very quite pretty rather really way much more most less least kinda kind
    sort super just only still even almost always often sometimes usually already yes yeah yep nope nah ok okay sure
    thanks thank sorry please hi hello hey hmm idk dunno lol later wait per such via
""")

# What people say of a secret, and what code and forms put in its place.
DESCRIPTIONS = _words("""
    weak strong long short simple easy hard complex secure insecure safe unsafe wrong right correct incorrect valid
    invalid good bad fine great terrible awful old new same different similar unique random blank empty null nil none
    true false private public personal confidential unknown known lost stolen gone forgotten forgot hidden broken
    written kept set reset sent shown given taken due ready necessary mandatory optional essential important crucial
    vital critical key enough better worse best worst stronger weaker longer shorter easier harder safer obvious
    common silly dumb stupid lame rubbish trash garbage crap ridiculous funny tricky difficult tough solid temporary
    permanent default dynamic static numeric alphanumeric lowercase uppercase case sensitive plain plaintext clear
    text string str int integer number numbers digits characters letters symbols words varchar char bytes bool boolean
    any object value undefined unavailable available online offline active inactive stale ancient fresh lengthy robust
    decent perfect awesome cool nice okay toast everywhere elsewhere anymore today tomorrow yesterday soon again yet
    login log access enter create change protect unlock use get make sign connect keep verify continue authenticate
    proceed expire work match help stop prevent avoid ensure remember working expiring missing annoying failing changing
    pending confusing embarrassing boring amazing frustrating part time paramount history overkill nonsense gibberish
    passwords passphrase pin username user email name token code secretstr self skip cancel nevermind poor pathetic
    fun lousy crappy shit basic generic classic unusual weird odd strange clever smart lazy sloppy flimsy risky shaky
    dodgy tiny huge big small dead legit overdue automatic identical separate standard normal typical able done yup
    absolutely definitely certainly below above falsch sicher incorrecta segura
""").union(COMPOUNDS)

# Names that look like secrets, and come up in talk about them.
NAMES = _words("""
    1password lastpass keepass keepassxc bitwarden dashlane nordpass roboform protonpass icloud iphone ipad macbook
    macos ios github gitlab linkedin paypal youtube whatsapp onedrive wifi wi-fi 2fa mfa fido2 u2f oauth oauth2 openid
    base64 md5 sha1 sha-1 sha256 sha-256 sha512 sha-512 aes128 aes-128 aes256 aes-256 rsa2048 rsa-2048 rsa-4096
    ed25519 bcrypt scrypt argon2 argon2id pbkdf2 wpa2 wpa3 wpa2-psk utf-8 utf8 hs256 rs256 office365 windows10
    windows11 auth0
""")
# With a number, these are a product's version.
PRODUCTS = NAMES | _words("""
    windows win office outlook excel microsoft android pixel galaxy ubuntu debian python java node postgres mysql
    yubikey
""")

# What follows one of these, even after "is" or a colon, is a name or another number.
NAMERS = _words("""
    user username userid u login id name email account ssid wifi fi network host hostname server db database port room
    flat apartment unit order ticket error ending ends extension ext model version zip postcode phone call called page
    number
""")
# What follows one of these at once is a name or an amount: "on Pixel8", "about 5000".
BEFORE_A_NAME = _words("a an the my your our his her their this on in into at for of as about over under than since")

NUMBER_WORDS = _words("zero oh one two three four five six seven eight nine double triple")

# After a number, these make it a quantity.
UNITS = _words("""
    character characters chars digit digits bit bits bytes letters words days hours minutes seconds years months times
    lines steps dollars euros rupees yen mm pounds points tokens percent % square metres meters sq feet miles km
    calories people users rows attempts guesses combinations iterations rounds
""")
