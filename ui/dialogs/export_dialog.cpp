#include "ui/dialogs/export_dialog.h"

#include "ui/controls/theme.h"
#include "ui/controls/widgets.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace celsmith {

ExportDialog::ExportDialog(Document& document, const QString& targetLabel, const std::vector<ExportNote>& notes,
                           QWidget* parent)
    : QDialog(parent) {
    setWindowTitle(tr("Export for %1").arg(targetLabel));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* list = new QTreeWidget;
    list->setHeaderHidden(true);
    list->setColumnCount(2);
    list->setColumnWidth(0, 190);
    const QStringList titles{tr("Read first (%1)"), tr("Dropped (%1)"), tr("Approximated (%1)"), tr("Exact (%1)")};
    for (const auto fidelity : {ExportNote::Notice, ExportNote::Dropped, ExportNote::Approximated, ExportNote::Exact}) {
        auto* group = new QTreeWidgetItem(list);
        for (const ExportNote& note : notes) {
            if (note.fidelity == fidelity) {
                auto* row = new QTreeWidgetItem(group, {note.node.isEmpty() ? tr("The look") : note.node, note.reason});
                if (fidelity == ExportNote::Notice) {
                    row->setText(0, note.reason);
                    row->setToolTip(0, tipOf(note.reason));
                    row->setFirstColumnSpanned(true);
                }
                row->setData(0, Qt::UserRole, note.node);
                row->setToolTip(1, tipOf(note.reason));
            }
        }
        group->setText(0, titles[fidelity].arg(group->childCount()));
        group->setForeground(0, fidelity == ExportNote::Exact ? theme::dimText : theme::accent);
        group->setHidden(group->childCount() == 0);
        group->setExpanded(fidelity != ExportNote::Exact);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole)->setDefault(true);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(new QLabel(tr("How each node arrives. Click one to select it.")));
    layout->addWidget(list);
    layout->addWidget(buttons);
    resize(760, 380);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(list, &QTreeWidget::currentItemChanged, this, [&document](const QTreeWidgetItem* row) {
        if (const Node* node =
                row ? document.look().find(row->data(0, Qt::UserRole).toString().section('/', 0, 0)) : nullptr) {
            document.select(node->material, {node->id});
        }
    });
}

} // namespace celsmith
