package fakeaws

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// A protocol is the wire format of a service.
type protocol interface {
	// parse fills in the call's Operation, Body and input.
	parse(*call) error
	contentType() string
	encodeResult(c *call, out Object) (status int, body []byte)
	encodeError(*apiError) []byte
}

// jsonProtocol is AWS JSON 1.1.
type jsonProtocol struct{}

func (jsonProtocol) parse(c *call) error {
	_, c.Operation, _ = strings.Cut(c.Header.Get("X-Amz-Target"), ".")
	if err := json.Unmarshal(c.payload, &c.Body); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(c.payload))
	decoder.UseNumber()
	return decoder.Decode(&c.in)
}

func (jsonProtocol) contentType() string { return "application/x-amz-json-1.1" }

func (jsonProtocol) encodeResult(_ *call, out Object) (int, []byte) {
	return http.StatusOK, encodeJSON(out)
}

func (jsonProtocol) encodeError(e *apiError) []byte {
	return encodeJSON(Object{"__type": e.code, "message": e.message})
}

// queryProtocol takes a form and answers in XML.
type queryProtocol struct{}

func (queryProtocol) parse(c *call) error {
	form, err := url.ParseQuery(string(c.payload))
	c.Operation = form.Get("Action")
	form.Del("Action")
	form.Del("Version")
	for key := range form {
		path := strings.Split(strings.ReplaceAll(key, ".member.", "."), ".")
		c.Body[path[0]] = nest(c.Body[path[0]], path[1:], form.Get(key), len(form))
	}
	c.in = clone(c.Body)
	return err
}

// nest puts value at a path below node. A number up to longest is a position in a list, from 1.
func nest(node any, path []string, value string, longest int) any {
	if len(path) == 0 {
		return value
	}
	if position, err := strconv.Atoi(path[0]); err == nil && position >= 1 && position <= longest {
		list, _ := node.([]any)
		list = append(list, make([]any, max(0, position-len(list)))...)
		list[position-1] = nest(list[position-1], path[1:], value, longest)
		return list
	}
	parent, ok := node.(Object)
	if !ok {
		parent = Object{}
	}
	parent[path[0]] = nest(parent[path[0]], path[1:], value, longest)
	return parent
}

func (queryProtocol) contentType() string { return "text/xml" }

func (queryProtocol) encodeResult(c *call, out Object) (int, []byte) {
	return http.StatusOK, encodeXML(c.Operation+"Response", Object{
		c.Operation + "Result": out,
		"ResponseMetadata":     Object{"RequestId": requestID},
	}, "member")
}

func (queryProtocol) encodeError(e *apiError) []byte {
	return encodeXML("ErrorResponse", Object{"Error": e.element(), "RequestId": requestID}, "")
}

// ec2Protocol is the query protocol with replies in a layout of EC2's own.
type ec2Protocol struct{ queryProtocol }

func (ec2Protocol) encodeResult(c *call, out Object) (int, []byte) {
	return http.StatusOK, encodeXML(c.Operation+"Response", out, "item")
}

func (ec2Protocol) encodeError(e *apiError) []byte {
	return encodeXML("Response", Object{"Errors": Object{"Error": e.element()}, "RequestID": requestID}, "")
}
