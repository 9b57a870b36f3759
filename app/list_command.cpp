#include "app/arguments.h"
#include "core/look/io/node_manual.h"
#include "core/look/io/schema.h"
#include "core/look/presets/library.h"
#include "core/nodes/own_nodes.h"

namespace celsmith {
namespace {

QString presetList() {
    QString text;
    for (const Preset& preset : builtInPresets()) {
        text += QString("  %1 %2 %3\n")
                    .arg(lookKindNames()[int(preset.contents.kind)], -9)
                    .arg(preset.name, -15)
                    .arg(preset.contents.description);
        if (preset.contents.kind == LookKind::Look) {
            QStringList nodes;
            for (const Node& node : preset.contents.nodes) {
                nodes << (node.id == node.type->id ? node.id : QString("%1 (%2)").arg(node.id, node.type->id));
            }
            text += QString(28, ' ') + "Nodes: " + nodes.join(", ") + '\n';
        }
    }
    return text;
}

QString nodeList() {
    QString text;
    for (const NodeType* each : installedNodeTypes()) {
        const NodeType& type = *each;
        text += QString("\n  %1: %2\n").arg(type.id, type.help);
        for (const QString& id : type.valueIds()) {
            const Port& port = *type.input(id);
            text += QString("    %1 %2; default %3. %4\n")
                        .arg(id, -16)
                        .arg(acceptedValues(port), valueText(port, port.initial), port.help);
        }
    }
    return text;
}

Outcome<> list(const QCommandLineParser& parser) {
    std::ranges::for_each(ownNodes().faults, printWarning);
    printOut(parser.isSet("schema") ? QString(printJson(lookSchema()))

                                    : "Presets\n\n" + presetList() + "\nNodes\n" + nodeList());
    return {};
}

} // namespace

Command listCommand() {
    return {"list",
            "",
            "Lists the presets, and the nodes with their parameters.",
            {{"schema", "Prints the JSON Schema of look files instead."}},
            Command::Needs::Nothing,
            list};
}

} // namespace celsmith
