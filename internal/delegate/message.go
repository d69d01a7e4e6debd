package delegate

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// method is a call of the plugin protocol. terraform-plugin-go keeps the Go
// types of the protocol internal, but registers their descriptors.
type method struct{ protoreflect.MethodDescriptor }

const servicePrefix = "/tfplugin5.Provider/"

// findMethod reports false for go-plugin's own services, such as health checks.
func findMethod(fullName string) (method, bool) {
	name, ok := strings.CutPrefix(fullName, servicePrefix)
	if !ok {
		return method{}, false
	}
	descriptor, _ := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName("tfplugin5.Provider." + name))
	m, ok := descriptor.(protoreflect.MethodDescriptor)
	return method{m}, ok
}

// methodNamed is for a name that the protocol is known to have.
func methodNamed(name string) method {
	m, _ := findMethod(servicePrefix + name)
	return m
}

func (m method) path() string        { return servicePrefix + string(m.Name()) }
func (m method) newRequest() message { return newMessage(m.Input()) }
func (m method) newReply() message   { return newMessage(m.Output()) }

// message is a request, a reply or a part of one. Fields go by their names in
// tfplugin5.proto.
type message struct{ protoreflect.Message }

func newMessage(descriptor protoreflect.MessageDescriptor) message {
	messageType, err := protoregistry.GlobalTypes.FindMessageByName(descriptor.FullName())
	if err != nil {
		// Generated code registers a descriptor and its type together.
		panic(fmt.Sprintf("finding %s: %v", descriptor.FullName(), err))
	}
	return message{messageType.New()}
}

func asMessage(value any) (message, error) {
	m, ok := value.(proto.Message)
	if !ok {
		return message{}, fmt.Errorf("%T is not a protocol message", value)
	}
	return message{m.ProtoReflect()}, nil
}

// field returns nil if the message has none of that name.
func (m message) field(name protoreflect.Name) protoreflect.FieldDescriptor {
	return m.Descriptor().Fields().ByName(name)
}

func (m message) get(name protoreflect.Name) protoreflect.Value { return m.Get(m.field(name)) }
func (m message) text(name protoreflect.Name) string            { return m.get(name).String() }
func (m message) part(name protoreflect.Name) message           { return message{m.get(name).Message()} }

// edit returns a nested message for writing, and creates it if it is missing.
func (m message) edit(name protoreflect.Name) message {
	return message{m.Mutable(m.field(name)).Message()}
}

func (m message) parts(name protoreflect.Name) iter.Seq[message] {
	return func(yield func(message) bool) {
		list := m.get(name).List()
		for i := range list.Len() {
			if !yield(message{list.Get(i).Message()}) {
				return
			}
		}
	}
}

func (m message) set(name protoreflect.Name, value any) {
	m.Set(m.field(name), protoreflect.ValueOf(value))
}

// copyField sets a field to the value of another message's, if that has one.
func (m message) copyField(name protoreflect.Name, from message, source protoreflect.Name) {
	if from.Has(from.field(source)) {
		m.Set(m.field(name), from.get(source))
	}
}

// drop clears those of the named fields that the message has.
func (m message) drop(fields ...protoreflect.Name) {
	for _, name := range fields {
		if field := m.field(name); field != nil {
			m.Clear(field)
		}
	}
}

// entry returns a value of a map field, which is empty if the key is not there.
func (m message) entry(name protoreflect.Name, key string) message {
	entries := m.get(name).Map()
	if value := entries.Get(protoreflect.ValueOf(key).MapKey()); value.IsValid() {
		return message{value.Message()}
	}
	return newMessage(m.field(name).MapValue().Message())
}

// keys returns those of a map field.
func (m message) keys(name protoreflect.Name) (keys []string) {
	for key := range m.get(name).Map().Range {
		keys = append(keys, key.String())
	}
	return keys
}

func (m message) clone() message { return message{proto.Clone(m.Interface()).ProtoReflect()} }

// isNull reports whether a DynamicValue is null, which is one byte in MessagePack.
func (m message) isNull() bool { return bytes.Equal(m.get("msgpack").Bytes(), []byte{0xc0}) }

// members decodes a DynamicValue without its schema. It returns nil for null, and for what is not an object.
func (m message) members() map[string]cty.Value {
	encoded := m.get("msgpack").Bytes()
	t, err := msgpack.ImpliedType(encoded)
	if err != nil || !t.IsObjectType() {
		return nil
	}
	value, err := msgpack.Unmarshal(encoded, t)
	if err != nil {
		return nil
	}
	return value.AsValueMap()
}

// values is members as plain values.
func (m message) values() block.Block {
	if members := m.members(); members != nil {
		return block.As[block.Block](block.FromCty(cty.ObjectVal(members)))
	}
	return nil
}

// diagnostic is an error or a warning in the form that Terraform shows.
type diagnostic struct {
	warning         bool
	summary, detail string
}

func (d diagnostic) Error() string { return d.summary + ": " + d.detail }

func diagnosticOf(err error) diagnostic {
	if d, ok := errors.AsType[diagnostic](err); ok {
		return d
	}
	return diagnostic{summary: "Cannot use the stock AWS provider", detail: err.Error()}
}

// report adds d to a reply, wherever that kind of reply keeps its diagnostics.
func (m message) report(d diagnostic) {
	field := m.field("diagnostics")
	switch m.Descriptor().FullName() {
	case "tfplugin5.CallFunction.Response":
		m.edit("error").set("text", d.Error())
		return
	case "tfplugin5.InvokeAction.Event":
		m.edit("completed").report(d)
		return
	case "tfplugin5.ListResource.Event":
		field = m.field("diagnostic")
	}
	severity := tfprotov5.DiagnosticSeverityError
	if d.warning {
		severity = tfprotov5.DiagnosticSeverityWarning
	}
	entry := message{m.Mutable(field).List().AppendMutable().Message()}
	entry.set("severity", protoreflect.EnumNumber(severity))
	entry.set("summary", d.summary)
	entry.set("detail", d.detail)
}

func (m message) diagnostics() []diagnostic {
	var all []diagnostic
	for entry := range m.parts("diagnostics") {
		all = append(all, diagnostic{
			warning: entry.get("severity").Enum() == protoreflect.EnumNumber(tfprotov5.DiagnosticSeverityWarning),
			summary: entry.text("summary"),
			detail:  entry.text("detail"),
		})
	}
	return all
}

// failure joins the errors among a reply's diagnostics.
func (m message) failure() error {
	var texts []string
	for _, d := range m.diagnostics() {
		if !d.warning {
			texts = append(texts, strings.TrimSuffix(d.Error(), ": "))
		}
	}
	if len(texts) == 0 {
		return nil
	}
	return errors.New(strings.Join(texts, "\n\n"))
}
