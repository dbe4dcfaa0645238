// node editor.mjs CHROMIUM ADDRESS STORY: uses the item editor as an author would. test_editor_page.py sets the stage.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { chromium } from "playwright-core";

const [executablePath, address, story] = process.argv.slice(2);
const args = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
const browser = await chromium.launch({ executablePath, args });
const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
const troubles = [];
page.on("dialog", (dialog) => troubles.push("a script ran") && dialog.dismiss());
page.on("pageerror", (error) => troubles.push(error.stack));
page.on("console", (message) => troubles.push(message.text()));
page.on("request", (request) => /^data:/.test(request.url()) || request.url().startsWith(address) || troubles.push(request.url()));
page.on("request", (request) => request.headers().referer && troubles.push("a Referer was sent"));

const button = (name) => page.getByRole("button", { name, exact: true });
const field = (name) => page.getByLabel(name, { exact: true });
const sees = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const tab = (name) => page.getByRole("tab", { name }).click();

async function enter(...lines) {
	for (const line of lines) {
		await page.keyboard.type(line);
		await page.keyboard.press("Enter");
	}
}

async function addComponent(name) {
	await button("Add component").click();
	await enter(name);
	await field(name).waitFor();
}

async function addState(name) {
	await button("Add state").click();
	await page.waitForFunction(() => /^state_/.test(document.activeElement.value));
	await enter(name);
	await button(`State ${name}`).waitFor();
}

async function save() {
	await page.keyboard.press("Control+s");
	await sees("[role=status]", "All saved");
}

const stories = {
	async weapon() {
		await button("Make an item").click();
		await enter("Nail Gun");
		await sees("h1", "Nail Gun");
		await addComponent("Projectile");
		await field("Damage").pressSequentially("lots");
		await sees(".row .problem", "takes a number");
		await field("Damage").fill("15");
		await addComponent("Magazine");
		await field("Size").fill("3");

		await tab("Behaviour");
		await addState("ready");
		await addState("cooling");
		await field("Add a transition").selectOption("ready");
		await field("After").fill("0.2s");
		await button("Transition after 0.2s → ready").waitFor();
		await button("State ready").dragTo(button("State cooling"));
		await sees(".panel h3", "from ready");
		await field("On").fill("trigger");
		await field("When").fill("ammo > 0");
		await field("Do").focus();
		await enter("fire");
		await button("Transition on trigger, when ammo > 0, do fire → cooling").waitFor();

		await tab("Test range");
		await sees("figure[aria-label=Damage]", "45");
		assert.equal(await page.locator("[aria-label=Fire] .mark").count(), 3);
		assert.equal(await page.locator(".band[title^=cooling]").count(), 3);
		await button("Once").click();
		await sees("figure[aria-label=Damage]", "15");
		await save();
	},

	async hostile() {
		const name = "<script>alert(1)</script><img src=x onerror=alert(2)>";
		await sees("h1", name);
		await sees(".listed b", name);
		assert.equal(await field("Name").inputValue(), name);
		await page.waitForFunction(() => document.querySelector(".listed img").naturalWidth > 0);
		await page.locator(".health").click();
		await sees(".problems", "<script>");
		await tab("Behaviour");
		await sees(".state", "<script>");
		assert.equal(await page.locator("#app script, #app img:not(.portrait, .logo)").count(), 0);
		await button("village").click();
		await page.frameLocator("iframe").getByText("Bake of village").waitFor();
	},

	async arsenal() {
		await sees("h1", "Survivor");
		await page.keyboard.press("/");
		await page.keyboard.type("assault");
		await page.waitForFunction(() => document.querySelectorAll(".listed").length === 1);
		await page.keyboard.press("ArrowDown");
		await page.keyboard.press("Enter");
		await sees("h1", "Assault Rifle");
		await tab("Attachments");
		await field("Top").selectOption("arsenal:rail");
		await page.locator(".nested select").selectOption("arsenal:scope");
		await sees("tr.changed", "Zoom");
		await field("Magazine").selectOption("arsenal:extended_magazine");
		await sees("tr.changed", "Magazine · Size");

		await tab("Properties");
		const file = "mod/items/assault_rifle.ent";
		const original = readFileSync(file, "utf8");
		await field("Damage").fill("77");
		await sees("[role=status]", "not saved");
		await page.keyboard.press("Control+z");
		await sees("[role=status]", "All saved");
		assert.equal(await field("Damage").inputValue(), "10");
		await page.keyboard.press("Control+y");
		await sees("[role=status]", "not saved");
		writeFileSync(file, `// Theirs.\n${original.replace('damage "10"', 'damage "11"')}`);
		await button("Keep mine").click();
		await save();
		assert.equal(readFileSync(file, "utf8"), `// Theirs.\n${original.replace('damage "10"', 'damage "77"')}`);
	},
};

try {
	await page.goto(address);
	await stories[story]();
	assert.deepEqual(troubles, []);
} finally {
	if (troubles.length) console.error(troubles);
	await browser.close();
}
