AllCops:
  NewCops: enable
  SuggestExtensions: false
  TargetRubyVersion: 3.1

Layout/LineLength:
  Max: 100

# These count each call of a reader and each `&.`, so a plain method of six lines can exceed them.
Metrics/AbcSize:
  Max: 20
Metrics/CyclomaticComplexity:
  Max: 8
