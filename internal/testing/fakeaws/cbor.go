package fakeaws

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"

	"github.com/aws/smithy-go/encoding/cbor"
)

// cborProtocol is Smithy's RPC v2. A service that has it also takes JSON, from older clients.
type cborProtocol struct{}

func (cborProtocol) parse(c *call) error {
	if c.Header.Get("Smithy-Protocol") == "" {
		c.api.protocol = jsonProtocol{}
		return c.api.protocol.parse(c)
	}
	if c.Operation = path.Base(c.http.URL.Path); len(c.payload) > 0 {
		value, err := cbor.Decode(c.payload)
		if err != nil {
			return err
		}
		c.Body, _ = fromCBOR(value).(Object)
	}
	c.in = clone(c.Body)
	return nil
}

func (cborProtocol) contentType() string { return "application/cbor" }

func (cborProtocol) encodeResult(_ *call, out Object) (int, []byte) {
	return http.StatusOK, cbor.Encode(toCBOR("", out))
}

func (cborProtocol) encodeError(e *apiError) []byte {
	return cbor.Encode(toCBOR("", Object{"__type": e.code, "message": e.message}))
}

// ServeCBORAsJSON answers a CBOR request from an emulator that has only the service's JSON protocol.
func ServeCBORAsJSON(emulator http.Handler, w http.ResponseWriter, r *http.Request) {
	payload, _ := io.ReadAll(r.Body) // What is cut short does not decode.
	in, err := cbor.Decode(payload)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	payload, _ = json.Marshal(fromCBOR(in)) // Plain maps and lists always encode.
	r.Header.Set("X-Amz-Target", strings.Replace(strings.TrimPrefix(r.URL.Path, "/service/"), "/operation/", ".", 1))
	r.Header.Set("Content-Type", "application/x-amz-json-1.0")
	r.URL.Path, r.Body, r.ContentLength = "/", io.NopCloser(bytes.NewReader(payload)), int64(len(payload))

	reply, out := httptest.NewRecorder(), Object{}
	emulator.ServeHTTP(reply, r)
	if err := json.Unmarshal(reply.Body.Bytes(), &out); err != nil && reply.Body.Len() > 0 {
		out["message"] = reply.Body.String()
	}
	w.Header().Set("Smithy-Protocol", "rpc-v2-cbor")
	w.WriteHeader(reply.Code)
	_, _ = w.Write(cbor.Encode(toCBOR("", out))) // The caller sees a failed write as its own error.
}

// fromCBOR gives what encoding/json would give for the same document.
func fromCBOR(value cbor.Value) any {
	switch v := value.(type) {
	case cbor.Map:
		o := Object{}
		for key, member := range v {
			o[key] = fromCBOR(member)
		}
		return o
	case cbor.List:
		return listOf(v, fromCBOR)
	case cbor.String:
		return string(v)
	case cbor.Bool:
		return bool(v)
	}
	n, _ := cbor.AsFloat64(value) // No request holds anything else.
	return n
}

// toCBOR needs the member's name, because a client takes a whole number for a fraction only where the model has one.
func toCBOR(name string, value any) cbor.Value {
	switch v := value.(type) {
	case Object:
		m := cbor.Map{}
		for key, member := range v {
			m[key] = toCBOR(key, member)
		}
		return m
	case []any:
		list := cbor.List{}
		for _, element := range v {
			list = append(list, toCBOR(name, element))
		}
		return list
	case string:
		return cbor.String(v)
	case bool:
		return cbor.Bool(v)
	case float64:
		if name == "Threshold" {
			return cbor.Float64(v)
		} else if strings.HasSuffix(name, "Timestamp") {
			return &cbor.Tag{ID: 1, Value: cbor.Float64(v)}
		}
		return cbor.Uint(v)
	}
	return &cbor.Nil{}
}
