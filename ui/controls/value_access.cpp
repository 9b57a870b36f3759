#include "ui/controls/value_access.h"

namespace celsmith {

ValueAccess ValueAccess::ofInput(Document& document, const Socket& input, const QStringList& peers) {
    const NodeType* type = document.look().find(input.node)->type;
    const auto find = [&document, input, type] {
        const Node* node = document.look().find(input.node);
        return node && node->type == type ? node : nullptr;
    };
    return {&document, *type->input(input.port),
            [find, input, type] { return find() ? find()->values[input.port] : type->input(input.port)->initial; },
            [find, input, peers, &document](const Value& value) {
                if (find()) {
                    document.setValue(input, value, peers);
                }
            },
            input};
}

ValueAccess ValueAccess::component(int axis) const {
    Port number = port;
    number.type = PortType::Number;
    number.id += QString('_') + "xyz"[axis];
    number.label += QString(' ') + "XYZ"[axis];
    number.initial = std::get<glm::dvec3>(port.initial)[axis];
    return {document, number, [whole = get, axis] { return Value(std::get<glm::dvec3>(whole())[axis]); },
            [whole = *this, axis](const Value& value) {
                auto vector = std::get<glm::dvec3>(whole.get());
                vector[axis] = std::get<double>(value);
                whole.set(vector);
            }};
}

} // namespace celsmith
