package arg

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
)

func validate(check func(value any, key string) ([]string, []error)) Option {
	return func(s *schema.Schema) {
		if element, ok := s.Elem.(*schema.Schema); ok {
			s = element
		}
		s.ValidateFunc = check
	}
}

// Check refuses a string that is not valid, saying what it must be. An empty string passes:
// for an optional argument it means "unset", and the plan refuses it in a required one.
func Check(must string, valid func(string) bool) Option {
	return validate(func(value any, key string) ([]string, []error) {
		if text, _ := value.(string); text != "" && !valid(text) {
			return nil, []error{fmt.Errorf("%s must be %s, got %q", key, must, text)}
		}
		return nil, nil
	})
}

// Matches is Check for a regular expression.
func Matches(must string, pattern *regexp.Regexp) Option { return Check(must, pattern.MatchString) }

// ARN accepts an ARN.
var ARN = Matches("an ARN (arn:partition:service:region:account:resource)",
	regexp.MustCompile(`^arn:aws(-[a-z]+)*:[^:]*:(`+regionPattern+`)?:(\d{12}|[a-z][\w-]*)?:.`))

// JSON accepts one JSON value.
var JSON = Check("valid JSON, such as jsonencode() gives", func(text string) bool { return json.Valid([]byte(text)) })

// OneOf accepts the given values, and adds them to the description.
func OneOf[T ~string](values ...T) Option {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return func(s *schema.Schema) {
		validate(validation.StringInSlice(texts, false))(s)
		s.Description += " Values: `" + strings.Join(texts, "`, `") + "`."
	}
}

// Between accepts a whole number in a range.
func Between(least, most int) Option { return validate(validation.IntBetween(least, most)) }

// FloatBetween accepts a number in a range.
func FloatBetween(least, most float64) Option { return validate(validation.FloatBetween(least, most)) }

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
