#include "ui/nodes/node_editor.h"

#include "core/look/groups/groups.h"
#include "core/look/parts.h"
#include "ui/commands/group_commands.h"
#include "ui/commands/view_menu.h"
#include "ui/controls/bar.h"
#include "ui/controls/search_popup.h"
#include "ui/controls/theme.h"
#include "ui/controls/widgets.h"

#include <QToolButton>
#include <QVBoxLayout>

namespace celsmith {

namespace {

void offerMaterialsToOpen(Document& document, QWidget* button) {
    std::vector<SearchPopup::Entry> entries;
    for (const Node& node : document.look().nodes) {
        if (node.isMaterial()) {
            QStringList parts;
            std::ranges::transform(node.get<Parts>("parts"), std::back_inserter(parts), describe);
            entries.push_back({theme::icon("material"), node.id, {}, parts.join(", "), [&document, id = node.id] {
                                   document.select(id);
                               }});
        }
    }
    std::ranges::sort(entries, {}, &SearchPopup::Entry::label);
    for (const NodeType* group : groupsIn(document.look())) {
        entries.push_back({theme::icon("group"), canvasName(group->id), {}, group->help, [&document, group] {
                               document.select(group->id);
                           }});
    }
    (new SearchPopup(entries, NodeEditor::tr("Open a material…"), button))
        ->showAt(button->mapToGlobal(button->rect().bottomLeft()));
}

/// A button for each canvas between the top one and the one that is open.
void listCanvasesAbove(Document& document, QWidget& row) {
    emptyLayout(*row.layout());
    for (const QString& canvas : document.canvasesAbove().mid(1)) {
        auto* button = new QToolButton;
        button->setText("›  " + canvasName(canvas));
        QObject::connect(button, &QToolButton::clicked, &row, [&document, canvas] { document.select(canvas); });
        row.layout()->addWidget(button);
    }
}

} // namespace

NodeEditor::NodeEditor(Document& document, Thumbnails& thumbnails) : m_canvas(new NodeCanvas(document, thumbnails)) {
    QAction* add =
        addCommand(tr("Add Node"), {Qt::SHIFT | Qt::Key_A, Qt::Key_Space}, [this] { m_canvas->openSearch(); });
    const QList<QAction*> onSelection{
        addCommand(tr("Cut"), {QKeySequence::Cut},
                   [&document] {
                       copySelection(document);
                       deleteSelection(document);
                   }),
        addCommand(tr("Copy"), {QKeySequence::Copy}, [&document] { copySelection(document); }),
        addCommand(tr("Put in a Frame"), {Qt::CTRL | Qt::Key_G},
                   [this, &document] { frameSelection(document, m_canvas->boxes(), this); }),
        addCommand(tr("Group"), {Qt::CTRL | Qt::SHIFT | Qt::Key_G}, [&document] { groupSelection(document); }),
        addCommand(tr("Duplicate"), {Qt::CTRL | Qt::Key_D}, [&document] { duplicateSelection(document); }),
        addCommand(tr("Bypass"), {Qt::Key_M}, [&document] { toggleBypass(document, document.selection()); }),
        addCommand(tr("Delete"), {Qt::Key_Delete, Qt::Key_Backspace}, [&document] { deleteSelection(document); })};
    addCommand(tr("Paste"), {QKeySequence::Paste}, [this] { m_canvas->pasteAtPointer(); });
    addGroupCommands(document);
    QAction* previews = m_canvas->addAction(tr("Node Previews"), m_canvas, &NodeCanvas::setShowsPreviews);
    previews->setCheckable(true);
    previews->setChecked(true);
    addCommand(tr("View Alone"), {Qt::Key_V}, [&document] { viewNextOutput(document); });
    addCommand(tr("Select All"), {QKeySequence::SelectAll}, [this, &document] {
        QStringList ids;
        for (const NodeBox& box : m_canvas->boxes().all()) {
            ids << box.node.id;
        }
        document.select(document.canvas(), ids);
    });
    QAction* arrange = addCommand(tr("Arrange"), {Qt::Key_L}, [this, &document] {
        arrangeWithFrames(document, m_canvas->boxes());
        m_canvas->frameAll();
    });
    QAction* frame = addCommand(tr("Frame All"), {Qt::Key_F}, [this] { m_canvas->frameAll(); });
    QAction* up = addCommand(tr("Go Up"), {Qt::Key_Escape}, [&document] { document.leaveCanvas(); });
    QAction* top = m_canvas->addAction(tr("Back to Look"), this, [&document] {
        document.select({}, {document.canvasesAbove().value(1, document.canvas())});
    });
    add->setIcon(theme::icon("add"));
    arrange->setIcon(theme::icon("arrange"));
    frame->setIcon(theme::icon("frame"));

    auto* bar = new Bar;
    auto* crumb = new QToolButton;
    crumb->setToolTip(tr("Open a material"));
    connect(crumb, &QToolButton::clicked, this, [crumb, &document] { offerMaterialsToOpen(document, crumb); });
    bar->addAction(theme::icon("look"), tr("Look"), top, &QAction::trigger);
    QWidget* above = makeRow({});
    bar->addWidget(above);
    bar->addWidget(crumb);
    bar->addStretch();
    bar->addActions({add, arrange, frame});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(m_canvas, 1);

    const auto follow = [=, &document] {
        const bool isTop = document.canvas().isEmpty();
        crumb->setText("›  " + (isTop ? tr("Open a material…") : canvasName(document.canvas())));
        listCanvasesAbove(document, *above);
        up->setEnabled(!isTop);
        top->setEnabled(!isTop);
        for (QAction* action : onSelection) {
            action->setEnabled(!document.selection().isEmpty());
        }
    };
    connect(&document, &Document::selectionChanged, this, follow);
    follow();
}

void NodeEditor::addGroupCommands(Document& document) {
    QAction* edit = addCommand(tr("Edit Group"), {Qt::Key_Tab}, [&document] {
        const QString group = selectedGroups(document).value(0);
        group.isEmpty() ? document.leaveCanvas() : openNode(document, group);
    });
    QAction* ungroup =
        addCommand(tr("Ungroup"), {Qt::CTRL | Qt::ALT | Qt::Key_G}, [&document] { ungroupSelection(document); });
    QAction* single =
        m_canvas->addAction(tr("Make Single User"), this, [&document] { makeSelectionSingleUser(document); });
    QAction* save = m_canvas->addAction(tr("Save Group to Library…"), this, &NodeEditor::savingWanted);
    const auto follow = [=, &document] {
        const bool hasGroup = !selectedGroups(document).isEmpty();
        // Otherwise Tab moves the focus, as anywhere else.
        edit->setEnabled(hasGroup || isGroupCanvas(document.canvas()));
        edit->setText(hasGroup || !edit->isEnabled() ? tr("Edit Group") : tr("Leave Group"));
        ungroup->setEnabled(hasGroup);
        single->setEnabled(hasGroup);
        save->setEnabled(edit->isEnabled());
    };
    connect(&document, &Document::selectionChanged, this, follow);
    follow();
}

QAction* NodeEditor::addCommand(const QString& text, const QList<QKeySequence>& keys,
                                const std::function<void()>& run) {
    QAction* action = m_canvas->addAction(text, this, run);
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setShortcutVisibleInContextMenu(true);
    action->setToolTip(QString("%1 (%2)").arg(text, keys.first().toString(QKeySequence::NativeText)));
    return action;
}

} // namespace celsmith
