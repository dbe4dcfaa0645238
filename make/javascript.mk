# The tools that lint and test the JavaScript. Building riftmod needs none of them.
.PHONY: node-modules lint-js

node-modules: node_modules/.package-lock.json
node_modules/.package-lock.json: package-lock.json
	@sh scripts/packages.sh node
	npm ci --ignore-scripts --no-audit --no-fund

lint-js: node-modules
	@npx eslint --max-warnings 0
	@npx tsc --checkJs
