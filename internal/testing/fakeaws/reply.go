package fakeaws

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"time"
)

// A reply is a result, an error, bytes that are already encoded, or no answer at all.
type reply struct {
	out     Object
	err     error
	raw     *rawReply
	dropped bool
}

type rawReply struct {
	status int
	header http.Header
	body   []byte
}

// An apiError is a refusal in AWS's terms.
type apiError struct {
	status        int
	code, message string
}

func (e *apiError) Error() string { return e.code + ": " + e.message }

func refuse(code, format string, args ...any) error {
	return refuseWith(http.StatusBadRequest, code, format, args...)
}

func refuseWith(status int, code, format string, args ...any) error {
	return &apiError{status, code, fmt.Sprintf(format, args...)}
}

const requestID = "00000000-0000-4000-8000-000000000000"

func (c *call) send(w http.ResponseWriter, r reply) {
	switch {
	case r.dropped:
		panic(http.ErrAbortHandler)
	case r.err != nil:
		e, ok := errors.AsType[*apiError](r.err)
		if !ok {
			e = &apiError{http.StatusInternalServerError, "InternalFailure", r.err.Error()}
		}
		r.raw = &rawReply{status: e.status, body: c.api.protocol.encodeError(e)}
	case r.raw == nil:
		r.raw = &rawReply{}
		r.raw.status, r.raw.body = c.api.protocol.encodeResult(c, r.out)
	}
	header := w.Header()
	header.Set("Content-Type", c.api.protocol.contentType())
	if spoken := c.Header.Get("Smithy-Protocol"); spoken != "" {
		header.Set("Smithy-Protocol", spoken)
	}
	header.Set("Date", c.now().Format(http.TimeFormat))
	header.Set("X-Amzn-Requestid", requestID)
	header.Set("Content-Length", strconv.Itoa(len(r.raw.body)))
	maps.Copy(header, r.raw.header)
	w.WriteHeader(r.raw.status)
	_, _ = w.Write(r.raw.body) // a client that has gone is its own affair
}

func encodeJSON(value any) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(fmt.Sprintf("fakeaws holds a value that is not JSON: %v", err))
	}
	return bytes.TrimSpace(b.Bytes())
}

// epoch is a time as ECS writes it.
func epoch(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }

// encodeXML writes a document in which each element of a list is called item.
func encodeXML(root string, content Object, item string) []byte {
	var b bytes.Buffer
	writeElement(&b, root, content, item)
	return b.Bytes()
}

// A namedList is a list whose elements have a name of their own.
type namedList struct {
	item     string
	elements []any
}

func writeElement(b *bytes.Buffer, name string, value any, item string) {
	b.WriteString("<" + name + ">")
	switch v := value.(type) {
	case Object:
		for _, key := range sortedKeys(v) {
			members := []any{v[key]}
			if key == "entry" { // the entries of a map have no element around them
				members = asList(v[key])
			}
			for _, member := range members {
				writeElement(b, key, member, item)
			}
		}
	case []any:
		for _, element := range v {
			writeElement(b, item, element, item)
		}
	case namedList:
		for _, element := range v.elements {
			writeElement(b, v.item, element, item)
		}
	case time.Time:
		b.WriteString(v.Format("2006-01-02T15:04:05.000Z"))
	default:
		_ = xml.EscapeText(b, fmt.Append(nil, v)) // a Buffer never fails
	}
	b.WriteString("</" + name + ">")
}

func (e *apiError) element() Object { return Object{"Code": e.code, "Message": e.message} }
