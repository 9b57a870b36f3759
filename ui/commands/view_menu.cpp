#include "ui/commands/view_menu.h"

#include "core/look/groups/groups.h"
#include "core/look/views.h"
#include "ui/controls/theme.h"
#include "ui/controls/value_painter.h"

namespace celsmith {
namespace {

QStringList selectedOutputs(const Document& document) {
    QStringList outputs;
    if (const Node* node = document.look().find(document.selection().value(0))) {
        for (const Port& port : node->type->outputs) {
            if (port.id != newSocketId) {
                outputs << Socket{node->id, port.id}.text();
            }
        }
    }
    return outputs;
}

} // namespace

ViewMenu::ViewMenu(Document& document, QWidget* parent) : QMenu(parent), m_document(document) {
    setIcon(theme::icon("view"));
    connect(&document, &Document::viewChanged, this, &ViewMenu::fill, Qt::QueuedConnection);
    connect(&document, &Document::selectionChanged, this, &ViewMenu::fill);
    fill();
}

void ViewMenu::fill() {
    clear();
    setTitle(tr("Show: %1").arg(viewLabel(m_document.view())));
    for (const QStringList& group : {QStringList{"final", rolesView}, bufferViews(), selectedOutputs(m_document)}) {
        addSeparator();
        for (const QString& view : group) {
            QAction* action = addAction(viewLabel(view), this, [this, view] { m_document.setView(view); });
            action->setCheckable(true);
            action->setChecked(view == m_document.view());
        }
    }
}

void viewNextOutput(Document& document) {
    const QStringList outputs = selectedOutputs(document);
    document.setView(outputs.value(outputs.indexOf(document.view()) + 1, "final"));
}

} // namespace celsmith
