version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, intrange, nilerr, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    revive:
      rules:
        - name: exported
          arguments: [checkPrivateReceivers, disableChecksOnMethods]
        - name: package-comments
        - name: unused-parameter
        - name: unreachable-code
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
