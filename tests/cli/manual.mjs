// node manual.mjs CHROMIUM SITE BIG_SITE REPORT: uses the pages as a reader would. test_manual.py says what is in them.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, site, bigSite, report] = process.argv.slice(2);
const args = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
const browser = await chromium.launch({ executablePath, args });
const page = await browser.newPage({ colorScheme: "dark" });
const troubles = [];
page.on("dialog", (dialog) => troubles.push("a script ran") && dialog.dismiss());
page.on("pageerror", (error) => troubles.push(error.message));
page.on("console", (message) => troubles.push(message.text()));
page.on("request", (request) => /^(file|data):/.test(request.url()) || troubles.push(request.url()));

const open = (path) => page.goto(pathToFileURL(resolve(path)).href);
const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

async function search(words) {
	await page.fill("#search", words);
	return page.$$eval("#results a", (rows) => rows.map((row) => [...row.children].slice(0, 3).map((part) => part.textContent).join("|")));
}

async function follow(...keys) {
	for (const key of keys) await page.keyboard.press(key);
	await Promise.all([page.waitForNavigation(), page.keyboard.press("Enter")]);
}

try {
	await open(`${site}/index.html`);
	await page.keyboard.press("/");
	await page.keyboard.type("warm up");
	await follow();
	assert.equal(await page.textContent("h1"), "Stove");
	assert.equal(await page.textContent(":target .name"), "warm_up");
	assert.match(await page.innerText(":target details[open]"), /items\/stove\.ent:\d+/);
	assert.equal(await page.textContent("nav [aria-current]"), "Stove");

	assert.equal((await search("Projectile"))[0], "component|Projectile|");
	assert.equal((await search("explosion.DAMAGE"))[0], "field|damage|Explosion");
	assert.equal((await search("damage projectile"))[0], "field|damage|Projectile");
	assert.equal((await search("kilograms"))[0], "field|weight|Item");
	assert.equal((await search("unknown-field"))[0], "rule|unknown-field|");
	assert.deepEqual(await search("zzzz"), []);
	assert.equal(await page.innerText("#results"), "Nothing has that name.");

	assert.deepEqual((await search("<script>")).slice(0, 5),
		["component|<script>|", "field|<script>|<script>", "type|<script>|", "type|<script>|", "name|<script>|item"]);
	await follow("ArrowDown");
	assert.equal(await page.innerText("h1"), "<script>");
	assert.match(await page.innerText(":target"), /^<script>[^]*<\/pre><script>alert\(1\)<\/script>/);
	await search("<script>");
	await follow(...Array(4).fill("ArrowDown"));
	assert.match(await page.innerText(":target"), /^<script> <script>alert\(1\)<\/script>/);

	const dark = await background();
	await page.click("#theme");
	await page.reload();
	assert.deepEqual([dark, await background()], ["rgb(20, 23, 29)", "rgb(255, 255, 255)"]);

	await open(`${bigSite}/index.html`);
	assert.equal((await search("field")).length, 50);
	assert.equal((await search("part99.field 49"))[0], "field|field_49|Part99");

	await open(report);
	assert.match(await page.innerText("body"), /<script>alert\(1\)<\/script>/);
	assert.equal(await page.locator("script").count(), 0);
	assert.deepEqual(troubles, []);
} finally {
	await browser.close();
}
