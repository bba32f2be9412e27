#!/bin/sh
# Usage: tools/lint_pages.sh BUILD_FOLDER
# Checks the server's pages with Prettier, ESLint and tsc, and its OpenAPI file. Needs tools/venv.sh's
# environment. `npm run format` in server/ formats the pages.
set -eu
server=$(dirname "$0")/../server
"$1/venv/bin/python" -m openapi_spec_validator "$server/openapi.yaml"
cd "$server"
npm ci --silent --no-audit --no-fund --ignore-scripts
npm run --silent lint
