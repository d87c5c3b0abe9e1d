// Bundles the page into the gateway's package.
import { cp, readdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const outdir = "../services/gateway/scrubjay_gateway/static";

// These libraries add a <style> element on import, which the Content-Security-Policy forbids. graph.css stands in.
const withoutInlineStyles = {
  name: "without-inline-styles",
  setup: (bundler) =>
    bundler.onLoad({ filter: /(force-graph|float-tooltip)\.mjs$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(/^styleInject\(.*$/m, ""),
    })),
};

async function licenceOf(folder) {
  const files = (await readdir(folder)).filter((name) => /^(licen[cs]e|notice)/i.test(name));
  const texts = await Promise.all(files.map((name) => readFile(`${folder}/${name}`, "utf8")));
  return [`===== ${folder.replace("node_modules/", "")}`, ...texts].join("\n\n");
}

const { metafile } = await build({
  entryPoints: { page: "src/main.tsx", docs: "src/docs.ts" },
  outdir,
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: "es2023",
  loader: { ".woff2": "file" },
  assetNames: "fonts/[name]",
  plugins: [withoutInlineStyles],
  logLevel: "warning",
});
await cp("public", outdir, { recursive: true });

const libraries = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(?:@.+?\/)?[^/]+/) ?? []),
);
await writeFile(`${outdir}/licences.txt`, (await Promise.all([...libraries].sort().map(licenceOf))).join("\n\n"));
