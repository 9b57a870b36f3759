#include "core/look/edit/setting.h"

#include "core/base/text.h"
#include "core/look/edit/editing.h"
#include "core/nodes/value_json.h"

#include <QRegularExpression>

namespace celsmith {
namespace {

/// Text is tried as the port's own type, so that `color=123456` is a colour and `file=2` a file.
Json settingToJson(const Port& port, const QString& text) {
    if (port.type == PortType::Color || port.type == PortType::Choice || port.type == PortType::File) {
        return text;
    }
    bool isNumber = false;
    if (const double number = text.toDouble(&isNumber);
        isNumber && std::isfinite(number) && port.type != PortType::Parts) {
        return number;
    }
    if (port.type == PortType::Parts && !text.startsWith('[')) {
        Json objects = Json::array();
        for (const QString& name : text.split(',', Qt::SkipEmptyParts)) {
            objects.push_back({{"object", name.trimmed()}});
        }
        return objects;
    }
    const bool needsBrackets = port.type == PortType::Vector && !text.startsWith('[');
    return parseJson(needsBrackets                   ? '[' + text + ']'
                     : port.type == PortType::Switch ? text.toLower()
                                                     : text)
        .value_or(Json(text));
}

} // namespace

Result<> applySetting(Look& look, const QString& setting) {
    static const QRegularExpression form(R"(^([^.=]+)\.([^.=]+)=(.*)$)");
    const auto match = form.match(setting);
    if (!match.hasMatch()) {
        return failure("expected NODE.PARAM=VALUE");
    }
    Socket socket{match.captured(1).trimmed(), match.captured(2).trimmed()};
    if (const ModelSetup* model = look.findModel(socket.node); model && !look.find(socket.node)) {
        socket.node = model->setup.id;
    }
    const QString text = match.captured(3).trimmed();
    Node* node = look.find(socket.node);
    if (!node) {
        return failure("the node " + unknownName(socket.node, nodeIds(look)));
    }
    const Port bypass{.id = "bypass", .type = PortType::Switch};
    const Port* port = socket.port == bypass.id && !node->type->isRoot ? &bypass : node->type->input(socket.port);
    if (!port || !port->holdsValue()) {
        return failure("the parameter " + unknownName(socket.port, node->type->valueIds()));
    }
    auto value = valueFromJson(*port, settingToJson(*port, text), QDir::current());
    if (!value) {
        return failure(value.error());
    }
    if (port == &bypass) {
        node->bypassed = std::get<bool>(*value);
    } else {
        setNodeValue(look, socket, *value);
        // A wire would hide the value that was asked for.
        unwire(look, socket);
    }
    return {};
}

} // namespace celsmith
