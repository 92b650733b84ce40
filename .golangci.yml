version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
  settings:
    errcheck:
      # Deferred clean-ups, whose errors leave nothing to be done.
      exclude-functions:
        - (*database/sql.Tx).Rollback
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Tests read like play with the table's words unqualified.
      - path: _test\.go
        text: dot-imports|ST1001
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
