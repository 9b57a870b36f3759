#include "ui/panels/group_section.h"

#include "core/look/groups/group_ports.h"
#include "core/look/groups/groups.h"
#include "ui/controls/search_popup.h"
#include "ui/controls/widgets.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace celsmith {

GroupSection::GroupSection(Document& document, const NodeType& group) : m_document(document), m_group(group) {
    setObjectName("section");
    setAccessibleName(group.id);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->setSpacing(4);
    layout->addWidget(makeLabel(tr("Group"), "heading"));
    layout->addWidget(
        makeField(tr("Group name"), canvasName(group.id), [this](const QString& name) { return rename(name); }));
    layout->addWidget(makeField(tr("What it does"), group.help, [this](const QString& help) {
        return change(tr("Describe Group"), [&](NodeType& type) { type.help = help; });
    }));
    layout->addWidget(makeLabel(tr("An edit in here changes every node of this group."), "hint"));
    for (const bool isOutput : {false, true}) {
        layout->addSpacing(6);
        layout->addWidget(makeLabel(isOutput ? tr("Outputs") : tr("Inputs"), "heading"));
        for (const Port& port : isOutput ? group.outputs : group.inputs) {
            layout->addWidget(makePortRow(port, isOutput));
            if (!isOutput && port.type == PortType::Number) {
                layout->addWidget(makeSliderRow(port));
            }
        }
        auto* more = new QPushButton(isOutput ? tr("Show an Output…") : tr("Show an Input…"));
        connect(more, &QPushButton::clicked, this, [this, more, isOutput] { offerPorts(more, isOutput); });
        layout->addWidget(more);
    }
}

QLineEdit* GroupSection::makeField(const QString& name, const QString& text,
                                   const std::function<bool(const QString&)>& commit) {
    auto* field = new QLineEdit(text);
    field->setAccessibleName(name);
    field->setPlaceholderText(name);
    field->setCursorPosition(0);
    connect(field, &QLineEdit::editingFinished, this, [this, field, text, commit] {
        // It finishes again as it loses the focus, by when this section may be out of date.
        if (field->text() != text && groupOn(m_document.look(), m_group.id) == &m_group &&
            !commit(field->text().simplified())) {
            field->setText(text);
        }
    });
    return field;
}

QWidget* GroupSection::makePortRow(const Port& port, bool isOutput) {
    const auto portsOf = isOutput ? &NodeType::outputs : &NodeType::inputs;
    const auto place = &port - (m_group.*portsOf).data();
    QLineEdit* name =
        makeField(tr("Name of %1").arg(port.label), port.label, [this, &port, isOutput](const QString& label) {
            return m_document.tryEdit(tr("Rename Socket"), [&](Look& look) {
                return renamePort(look, m_group.id, port.id, isOutput, label);
            });
        });
    name->setToolTip(tipOf(port.id + ": " + portTypeNames()[int(port.type)]));
    QToolButton* down = makeIconButton("down", tr("Move %1 Down").arg(port.label), [this, portsOf, place] {
        change(tr("Move Socket"), [&](NodeType& type) {
            std::iter_swap((type.*portsOf).begin() + place, (type.*portsOf).begin() + place + 1);
        });
    });
    down->setEnabled(&port != &(m_group.*portsOf).back());
    QToolButton* remove = makeIconButton("close", tr("Remove %1").arg(port.label), [this, &port, isOutput, place] {
        if (isOutput) {
            change(tr("Remove Socket"), [&](NodeType& type) { type.outputs.erase(type.outputs.begin() + place); });
        } else {
            m_document.tryEdit(tr("Remove Socket"), [&](Look& look) { return hideInput(look, m_group.id, port.id); });
        }
    });
    return makeRow({name, down, remove});
}

QWidget* GroupSection::makeSliderRow(const Port& port) {
    const auto makeEnd = [&](int end, const QString& name) {
        QLineEdit* field = makeField(
            name.arg(port.label), QString::number(port.sliderRange[end]), [this, &port, end](const QString& text) {
                bool isNumber = false;
                const double number = QString(text).replace(',', '.').toDouble(&isNumber);
                return isNumber && change(tr("Change Slider"), [&](NodeType& type) {
                           type.inputs[size_t(&port - m_group.inputs.data())].sliderRange[end] = number;
                       });
            });
        field->setFixedWidth(52);
        return field;
    };
    QLabel* from = makeLabel(tr("Slides from"), "hint");
    from->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QLabel* to = makeLabel(tr("to"), "hint");
    to->setFixedWidth(to->fontMetrics().horizontalAdvance(to->text()) + 2);
    return makeRow({from, makeEnd(0, tr("Lowest %1")), to, makeEnd(1, tr("Highest %1"))});
}

void GroupSection::offerPorts(QWidget* button, bool isOutput) {
    const Look& look = m_document.look();
    std::vector<SearchPopup::Entry> entries;
    for (const Node& node : look.nodes) {
        if (node.material != m_group.id || node.type->isRoot) {
            continue;
        }
        for (const Port& port : isOutput ? node.type->outputs : node.type->inputs) {
            if (const Socket socket{node.id, port.id}; isOutput || (canBeShown(port) && look.sources(socket).empty())) {
                entries.push_back({{}, port.label, node.id, port.help, [&document = m_document, socket, isOutput] {
                                       document.tryEdit(tr("Show %1").arg(socket.text()), [&](Look& edited) {
                                           return isOutput ? showOutput(edited, socket) : showInput(edited, socket);
                                       });
                                   }});
            }
        }
    }
    (new SearchPopup(entries, isOutput ? tr("Show an output…") : tr("Show an input…"), window()))
        ->showAt(button->mapToGlobal(button->rect().bottomLeft()));
}

bool GroupSection::rename(const QString& name) {
    const QString wanted = QString(name).replace(' ', '_');
    const bool isDone =
        m_document.tryEdit(tr("Rename Group"), [&](Look& look) { return renameGroup(look, m_group.id, wanted); });
    if (isDone) {
        m_document.select(groupCanvas(wanted));
    }
    return isDone;
}

bool GroupSection::change(const QString& label, const std::function<void(NodeType&)>& how) {
    return m_document.tryEdit(label, [&](Look& look) { return changeGroup(look, m_group.id, how); });
}

} // namespace celsmith
