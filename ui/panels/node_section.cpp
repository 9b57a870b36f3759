#include "ui/panels/node_section.h"

#include "core/look/edit/editing.h"
#include "core/look/edit/overrides.h"
#include "core/look/groups/groups.h"
#include "core/look/parts.h"
#include "core/nodes/own_nodes.h"
#include "ui/commands/group_commands.h"
#include "ui/commands/node_commands.h"
#include "ui/controls/band_editor.h"
#include "ui/controls/ramp_editor.h"
#include "ui/controls/theme.h"
#include "ui/controls/value_widget.h"
#include "ui/controls/widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace celsmith {
namespace {

QVBoxLayout* column(QWidget* parent, int margin = 0) {
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins(margin, margin / 2, margin, margin);
    layout->setSpacing(3);
    return layout;
}

/// A line of text with a button that takes away what it names.
QWidget* removableRow(const QString& text, const QString& tip, const std::function<void()>& remove) {
    auto* row = new QWidget;
    auto* button = new QToolButton;
    button->setText("×");
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setFixedHeight(22);
    QObject::connect(button, &QToolButton::clicked, row, remove);
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(7, 0, 0, 0);
    layout->addWidget(makeLabel(text, "hint"), 1);
    layout->addWidget(button);
    return row;
}

QWidget* makeMarksRow(const ValueAccess& access) {
    auto* list = new QWidget;
    column(list);
    const auto fill = [list, access] {
        emptyLayout(*list->layout());
        const Value value = access.get();
        if (const auto* strokes = std::get_if<Strokes>(&value)) {
            return list->layout()->addWidget(removableRow(NodeSection::tr("Strokes: %1").arg(strokes->size()),
                                                          NodeSection::tr("Clear"),
                                                          [access] { access.set(Strokes()); }));
        }
        const auto& keys = std::get<ShapeKeys>(value);
        for (const ShapeKey& key : keys) {
            const glm::dvec3 toLight = glm::normalize(key.toLight);
            const QString text = NodeSection::tr("Key at %1°, %2° up")
                                     .arg(qRound(glm::degrees(std::atan2(toLight.x, toLight.z))))
                                     .arg(qRound(glm::degrees(std::asin(toLight.y))));
            list->layout()->addWidget(removableRow(text, NodeSection::tr("Remove"), [access, keys, key] {
                ShapeKeys rest = keys;
                rest.removeOne(key);
                access.set(rest);
            }));
        }
    };
    QObject::connect(access.document, &Document::lookChanged, list, fill);
    fill();
    return list;
}

} // namespace

NodeSection::NodeSection(Document& document, const Node& node, bool brief, const QStringList& peers)
    : m_document(document), m_peers(peers) {
    setObjectName("section");
    setAccessibleName(node.id);
    QVBoxLayout* layout = column(this, 8);
    layout->addLayout(makeHeader(node));
    if (const QString fault = faultOf(*node.type); !fault.isEmpty()) {
        QLabel* warning = makeLabel(ownNodes().withoutFolders(fault), "warning");
        warning->setWordWrap(true);
        warning->setToolTip(tipOf(fault));
        layout->addWidget(warning);
    }
    if (const Node* leader = leaderOf(document.look(), node); leader && !brief) {
        layout->addWidget(
            makeLabel(tr("Follows %1, but for the marked values.").arg(canvasName(leader->material)), "hint"));
    } else if (!brief && !node.type->help.isEmpty()) {
        layout->addWidget(makeLabel(node.type->help, "hint"));
        layout->addSpacing(4);
    }
    bool hasMore = false;
    for (const QString& id : node.type->valueIds()) {
        const Port& port = *node.type->input(id);
        const bool isWired = !document.look().sources({node.id, id}).empty();
        if (!brief || (port.onNode && !isWired) || port.type == PortType::Parts) {
            layout->addWidget(isWired ? makeWiredRow({node.id, id}, port) : makeValueRow(node, port));
        } else {
            hasMore = true;
        }
    }
    if (node.isGroup() && !brief) {
        layout->addSpacing(4);
        layout->addWidget(makeButton(tr("Edit Group"), [&document, id = node.id] { openNode(document, id); }));
    }
    if (hasMore && peers.isEmpty()) {
        auto* more = new QToolButton;
        more->setText(tr("More…"));
        more->setObjectName("hint");
        more->setFixedHeight(22);
        layout->addWidget(more, 0, Qt::AlignRight);
        layout->setContentsMargins(8, 4, 8, 2);
        connect(more, &QToolButton::clicked, this,
                [&document, home = node.material, id = node.id] { document.select(home, {id}); });
    }
}

QLayout* NodeSection::makeHeader(const Node& node) {
    auto* header = new QHBoxLayout;
    QLabel* heading = makeLabel(node.type->label, "heading");
    heading->setToolTip(tipOf(node.type->help));
    header->addWidget(heading);

    if (!m_peers.isEmpty()) {
        header->addWidget(makeLabel(tr("%1 nodes").arg(m_peers.size() + 1), "hint"), 1, Qt::AlignRight);
        return header;
    }
    auto* name = new QLineEdit(node.id);
    name->setObjectName("nodeName");
    name->setAccessibleName(tr("Node name"));
    name->setFocusPolicy(Qt::ClickFocus);
    name->setAlignment(Qt::AlignRight);
    header->addWidget(name, 1);
    connect(name, &QLineEdit::editingFinished, this, [this, name, id = node.id] {
        const QString wanted = name->text().simplified().replace(' ', '_');
        const auto renamed = [&](const QString& old) { return old == id ? wanted : old; };
        const QString canvas = renamed(m_document.canvas());
        QStringList selection = m_document.selection();
        std::ranges::transform(selection, selection.begin(), renamed);
        if (m_document.look().find(id) &&
            m_document.tryEdit(tr("Rename"), [&](Look& look) { return renameNode(look, id, wanted); })) {
            m_document.select(canvas, selection);
        } else {
            name->setText(id);
        }
    });

    if (!node.type->isRoot) {
        auto* bypass = new QToolButton;
        bypass->setIcon(theme::icon(node.bypassed ? "hidden" : "shown"));
        bypass->setToolTip(tr("Bypass (M)"));
        bypass->setAccessibleName(tr("Bypass"));
        header->addWidget(bypass);
        connect(bypass, &QToolButton::clicked, this, [this, id = node.id] { toggleBypass(m_document, {id}); });
    }
    return header;
}

QWidget* NodeSection::makeValueRow(const Node& node, const Port& port) {
    const ValueAccess access = ValueAccess::ofInput(m_document, {node.id, port.id}, m_peers);
    if (port.type == PortType::Bands || port.overHistogram) {
        return makeBandEditor(access);
    }
    if (port.type == PortType::Ramp) {
        return makeRampEditor(access);
    }
    if (port.type == PortType::Parts) {
        return makePartsRow({node.id, port.id});
    }
    if (port.type == PortType::Strokes || port.type == PortType::Keys) {
        return makeMarksRow(access);
    }
    return makeValueRows(access);
}

QWidget* NodeSection::makeWiredRow(const Socket& input, const Port& port) {
    const QString source = m_document.look().sources(input).front().text();
    return removableRow(tr("%1 from %2").arg(port.label, source), tr("Disconnect"),
                        [this, input] { m_document.edit(tr("Disconnect"), [&](Look& look) { unwire(look, input); }); });
}

QWidget* NodeSection::makePartsRow(const Socket& input) {
    auto* list = new QWidget;
    QVBoxLayout* layout = column(list);
    const Parts parts = m_document.look().find(input.node)->get<Parts>(input.port);
    for (const Part& part : parts) {
        layout->addWidget(removableRow(describe(part), tr("Remove"), [this, input, parts, part] {
            Parts rest = parts;
            std::erase(rest, part);
            m_document.setValue(input, rest);
        }));
    }
    return list;
}

} // namespace celsmith
