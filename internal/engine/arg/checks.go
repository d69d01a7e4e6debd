package arg

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

// validate makes an option of a rule that a value must meet. The error never quotes the value:
// it may come from a sensitive variable, which a provider cannot tell, and Terraform shows the line anyway.
func validate[T any](must string, valid func(T) bool) Option {
	return func(s *schema.Schema) {
		if element, ok := s.Elem.(*schema.Schema); ok {
			s = element
		}
		s.ValidateFunc = func(value any, key string) ([]string, []error) {
			if typed, ok := value.(T); ok && !valid(typed) {
				return nil, []error{fmt.Errorf("%s must be %s", key, must)}
			}
			return nil, nil
		}
	}
}

// Parses refuses a string for which parse fails, with its error. An empty string passes.
func Parses(summary string, parse func(string) error) Option {
	return func(s *schema.Schema) {
		s.ValidateDiagFunc = func(value any, path cty.Path) diag.Diagnostics {
			if text, _ := value.(string); text != "" {
				if err := parse(text); err != nil {
					return diag.Diagnostics{{Severity: diag.Error, Summary: summary, Detail: err.Error(), AttributePath: path}}
				}
			}
			return nil
		}
	}
}

// Check refuses a string that is not valid, saying what it must be. An empty string passes:
// for an optional argument it means "unset", and the plan refuses it in a required one.
func Check(must string, valid func(string) bool) Option {
	return validate(must, func(text string) bool { return text == "" || valid(text) })
}

// Matches is Check for a regular expression.
func Matches(must string, pattern *regexp.Regexp) Option { return Check(must, pattern.MatchString) }

// MatchesUpTo is Matches with a limit on the length. A counted repeat in the pattern would be compiled
// as that many copies, at every start.
func MatchesUpTo(length int, must string, pattern *regexp.Regexp) Option {
	return Check(must, func(text string) bool { return len(text) <= length && pattern.MatchString(text) })
}

// ARN accepts an ARN.
var ARN = Matches("an ARN (arn:partition:service:region:account:resource)",
	regexp.MustCompile(`^arn:aws(-[a-z]+)*:[^:]*:(`+regionPattern+`)?:(\d{12}|[a-z][\w-]*)?:.`))

// JSON accepts one JSON value.
var JSON = Parses("Invalid JSON", func(text string) error { _, err := jsondoc.Parse(text); return err })

// OneOf accepts the given values, and adds them to the description.
func OneOf[T ~string](values ...T) Option {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return func(s *schema.Schema) {
		validate(fmt.Sprintf("one of %q", texts), func(text string) bool { return slices.Contains(texts, text) })(s)
		s.Description += " Values: `" + strings.Join(texts, "`, `") + "`."
	}
}

// OneOfAnyCase is OneOf for an argument that may be written in upper or lower case.
func OneOfAnyCase[T ~string](values ...T) Option {
	return func(s *schema.Schema) {
		OneOf(values...)(s)
		validate(fmt.Sprintf("one of %q", values), func(text string) bool {
			return slices.ContainsFunc(values, func(value T) bool { return strings.EqualFold(string(value), text) })
		})(s)
	}
}

// Between accepts a whole number in a range.
func Between(least, most int) Option {
	return validate(fmt.Sprintf("from %d to %d", least, most), func(n int) bool { return least <= n && n <= most })
}

// IntOneOf accepts the given whole numbers.
func IntOneOf(values ...int) Option {
	return validate(fmt.Sprintf("one of %d", values), func(n int) bool { return slices.Contains(values, n) })
}

// FloatBetween accepts a number in a range.
func FloatBetween(least, most float64) Option {
	return validate(fmt.Sprintf("from %g to %g", least, most), func(n float64) bool { return least <= n && n <= most })
}

// DigitsBetween is Between for a number that the schema keeps as a string.
func DigitsBetween(least, most int) Option {
	return Check(fmt.Sprintf("a whole number from %d to %d", least, most), func(text string) bool {
		n, err := strconv.Atoi(text)
		return err == nil && least <= n && n <= most
	})
}

// DurationBetween accepts a duration in a range.
func DurationBetween(least, most time.Duration) Option {
	return Check(fmt.Sprintf(`a duration from %s to %s, such as "1h"`, least, most), func(text string) bool {
		duration, err := time.ParseDuration(text)
		return err == nil && least <= duration && duration <= most
	})
}
