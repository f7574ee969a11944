"""What posture says about itself: the JSON Schemas, `posture explain` and the reference pages."""
