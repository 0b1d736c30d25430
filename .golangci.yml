version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocognit, gocritic, intrange, misspell, modernize, nilerr, revive, unconvert, unparam, usestdlibvars, usetesting]
  settings:
    gocognit:
      min-complexity: 35
    misspell:
      ignore-rules: [conection, conections] # the game's own spelling
  exclusions:
    presets: [std-error-handling]
    rules:
      # staticcheck knows the tags of encoding/json only, and "embed" is json/v2's.
      - linters: [staticcheck]
        text: "SA5008: .*unknown `embed` tag option"
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
