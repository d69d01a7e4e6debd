package plandiff

import (
	"fmt"
	"strings"
)

const nothingToReview = "This plan changes no task definition and no policy.\n"

// Text writes changes for a terminal.
func Text(changes []Change) string {
	if len(changes) == 0 {
		return nothingToReview
	}
	var text strings.Builder
	for i, c := range changes {
		if i > 0 {
			text.WriteString("\n")
		}
		fmt.Fprintf(&text, "%s (%s)\n", c.Address, c.Action)
		for _, l := range c.Lines {
			fmt.Fprintf(&text, "  %s%c %s\n", strings.Repeat("    ", l.Depth), l.Sign, l.Text)
		}
	}
	return text.String()
}

// longestComment is under GitHub's limit of 65,536 characters, with room for a few words around it.
const longestComment = 60000

// Markdown writes changes for a comment on a pull request.
//
// All that the user wrote stands in one code block, in which nothing is markup or a mention. No text can end the block,
// because none has a line break and each line starts with a sign of ours.
func Markdown(changes []Change) string {
	if len(changes) == 0 {
		return nothingToReview
	}
	var lines []string
	for i, c := range changes {
		if i > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, fmt.Sprintf("@@ %s (%s) @@", c.Address, c.Action))
		for _, l := range c.Lines {
			// A diff is coloured by its first column, where ! marks a change.
			lines = append(lines, fmt.Sprintf("%s %s%s", strings.Replace(string(l.Sign), "~", "!", 1), strings.Repeat("    ", l.Depth), l.Text))
		}
	}
	var text strings.Builder
	text.WriteString("### Changes to task definitions and policies\n\n```diff\n")
	for i, line := range lines {
		if text.Len()+len(line) > longestComment {
			return fmt.Sprintf("%s```\n\n**%d more lines do not fit in a comment.** `terraform-provider-aws diff` without `-markdown` prints them all.\n", &text, len(lines)-i)
		}
		text.WriteString(line + "\n")
	}
	return text.String() + "```\n"
}
