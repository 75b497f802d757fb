version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - misspell
    - unconvert
  settings:
    misspell:
      ignore-rules: [colour]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
