// Package redact takes secrets out of what AWS says. Its errors and stop reasons may quote what they were sent.
package redact

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/middleware"
)

// Mask stands in for a secret.
const Mask = "(sensitive)"

const (
	// shortest leaves out values such as "1" and "on", which no message could do without.
	shortest = 3
	// distinctive is the length from which a secret is masked even inside a longer word, or when only its start is quoted.
	distinctive = 8
)

// Text masks each secret in a text: as it is, escaped, line by line, or cut short by the end of the text.
func Text(text string, secrets []string) string {
	var forms []string
	for _, secret := range secrets {
		forms = append(forms, formsOf(secret)...)
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) })
	const placeholder = "\x00" // No secret can match a part of it, as one could of Mask.
	text = strings.ReplaceAll(text, placeholder, "")
	for _, form := range slices.Compact(forms) {
		switch {
		case len(form) >= distinctive:
			text = maskCutShort(strings.ReplaceAll(text, form, placeholder), form, placeholder)
		case len(form) >= shortest && strings.Contains(text, form):
			word := regexp.MustCompile(`(^|[^[:alnum:]])` + regexp.QuoteMeta(strings.ToValidUTF8(form, "")) + `($|[^[:alnum:]])`)
			for range 2 { // Two matches in a row share the character between them.
				text = word.ReplaceAllString(text, "${1}"+placeholder+"${2}")
			}
		}
	}
	return strings.ReplaceAll(text, placeholder, Mask)
}

func formsOf(secret string) []string {
	asJSON, _ := json.Marshal(secret) // Every string can be encoded.
	quoted := strconv.Quote(secret)
	forms := []string{secret, string(asJSON[1 : len(asJSON)-1]), quoted[1 : len(quoted)-1], strings.Join(strings.Fields(secret), " ")}
	for line := range strings.Lines(secret) {
		forms = append(forms, strings.TrimSpace(line))
	}
	return forms
}

// maskCutShort masks the start of a secret at the end of a text. ECS cuts a reason off at a fixed length.
func maskCutShort(text, secret, mask string) string {
	body := strings.TrimRight(text, ". ")
	for length := min(len(secret), len(body)); length >= distinctive; length-- {
		if kept, found := strings.CutSuffix(body, secret[:length]); found {
			return kept + mask + text[len(body):]
		}
	}
	return text
}

type secretsKey struct{}

// WithSecrets returns a context under which AWS's errors have more secrets masked. The function is called only after an error.
func WithSecrets(ctx context.Context, secrets func() []string) context.Context {
	if outer, nested := ctx.Value(secretsKey{}).(func() []string); nested {
		return context.WithValue(ctx, secretsKey{}, func() []string { return slices.Concat(outer(), secrets()) })
	}
	return context.WithValue(ctx, secretsKey{}, secrets)
}

// Errors is the AWS SDK option that WithSecrets relies on.
func Errors(stack *middleware.Stack) error {
	return stack.Deserialize.Add(middleware.DeserializeMiddlewareFunc("RedactErrors", redactError), middleware.Before)
}

func redactError(ctx context.Context, in middleware.DeserializeInput, next middleware.DeserializeHandler) (middleware.DeserializeOutput, middleware.Metadata, error) {
	out, metadata, err := next.HandleDeserialize(ctx, in)
	secrets, hasSecrets := ctx.Value(secretsKey{}).(func() []string)
	if refusal, refused := errors.AsType[smithy.APIError](err); refused && hasSecrets {
		message := refusal.ErrorMessage()
		err = redacted{err, strings.Replace(err.Error(), message, Text(message, secrets()), 1)}
	}
	return out, metadata, err
}

// redacted prints without the secrets, and still matches by AWS's code and wording.
type redacted struct {
	cause error
	text  string
}

func (r redacted) Error() string { return r.text }
func (r redacted) Unwrap() error { return r.cause }
