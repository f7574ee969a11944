# A frozen, invented project that uses every key of format 1. It has findings on purpose.
format: 1
specs: specs
checklists: [checklist.yaml]
advisories: [osv]
publish_advisories: true
review_days: 200
