version: "2"
run:
  build-tags: [pictures] # So that the steps that take the manual's pictures keep compiling.
linters:
  default: standard
  enable:
    - copyloopvar
    - forbidigo
    - misspell
    - unconvert
  settings:
    forbidigo:
      forbid:
        - pattern: ^t\.Skip(f|Now)?$
          msg: A test that skips can pass without checking anything. Fail, or keep it to its systems with a build tag.
    misspell:
      ignore-rules: [colour]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
