name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: test
    runs-on: ubuntu-latest
    environment: npm
    permissions:
      contents: read
      # Signs the provenance statement, and signs in as npm's trusted publisher.
      id-token: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          # The tests need the history, as in ci.yml.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Check that the tag names the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - name: Name the repository, which provenance requires
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm ci
      - run: npm run build
      - run: npm publish --provenance --access public
