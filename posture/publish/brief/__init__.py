"""The findings and open questions as one Markdown document, to paste into a post or an issue."""
