version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - godox
    - intrange
    - makezero
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # Messages to a terminal or a buffer; results are checked where they are flushed.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gocritic:
      disabled-checks:
        # Misreads the code that cgo generates.
        - dupSubExpr
    nolintlint:
      require-explanation: true
      require-specific: true

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
