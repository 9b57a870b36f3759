#include "ui/main_window.h"

#include "core/export/targets.h"
#include "core/files.h"
#include "ui/nodes/node_editor.h"
#include "ui/panels/bar.h"
#include "ui/panels/inspector.h"
#include "ui/panels/library.h"
#include "ui/panels/model_panel.h"
#include "ui/panels/outliner.h"
#include "ui/panels/status_bar.h"
#include "ui/panels/timeline.h"
#include "ui/theme.h"
#include "ui/viewport/view_menu.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QVBoxLayout>

namespace celsmith {
namespace {

QString droppedFile(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow(QRhi::Implementation backend)
    : m_files(m_document, this), m_exports(m_document, m_files, this), m_splitter(new QSplitter(Qt::Vertical)) {
    auto* viewport = new Viewport(m_document, backend);
    auto* editor = new NodeEditor(m_document);
    auto* library = new Library(m_document);
    auto* outliner = new Outliner(m_document);
    auto* bar = new Bar;
    auto* picture = new QWidget;
    auto* layout = new QVBoxLayout(picture);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(viewport, 1);
    layout->addWidget(new Timeline(m_document));
    m_splitter->addWidget(picture);
    m_splitter->addWidget(editor);
    m_splitter->setSizes({6000, 4000});
    m_splitter->setCollapsible(0, false);
    setCentralWidget(m_splitter);
    const QList docks{addPanel("library", tr("Library"), library, Qt::LeftDockWidgetArea),
                      addPanel("outliner", tr("Outliner"), outliner, Qt::LeftDockWidgetArea),
                      addPanel("inspector", tr("Inspector"), new Inspector(m_document), Qt::RightDockWidgetArea)};
    QDockWidget* model = addPanel("model", tr("Model"), new ModelPanel(m_document, m_files), Qt::RightDockWidgetArea);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    tabifyDockWidget(docks.last(), model);
    // Their tabs already name them.
    docks.last()->setTitleBarWidget(new QWidget);
    model->setTitleBarWidget(new QWidget);
    docks.last()->raise();
    connect(&m_document, &Document::selectionChanged, docks.last(), &QWidget::raise);
    connect(&m_document, &Document::sceneChanged, model, [this, model] {
        if (!m_document.scene()->missingTextures.isEmpty()) {
            QTimer::singleShot(0, model, &QWidget::raise);
        }
    });
    resizeDocks(docks, {264, 264, 284}, Qt::Horizontal);
    setStatusBar(new StatusBar(m_document, m_files, *viewport));

    addFileMenu(*bar);
    addEditMenu(*editor, *library);
    addViewMenu(*bar, *viewport, backend);
    menuBar()->addMenu(tr("&Help"))->addAction(tr("Mouse and Keys"), QKeySequence::HelpContents, this, [this] {
        QMessageBox::about(this, tr("Mouse and Keys"), builtInText("resources/controls.html"));
    });
    connect(&viewport->navigation(), &Navigation::picked, outliner, &Outliner::reveal);
    connect(&m_document, &Document::fileChanged, this, &MainWindow::showTitle);
    connect(&m_document, &Document::sceneChanged, this, &MainWindow::showTitle);
    showTitle();
    setAcceptDrops(true);
    viewport->setFocus();

    const QSettings settings;
    resize(QSize(1600, 1000).boundedTo(screen()->availableSize()));
    restoreGeometry(settings.value("geometry").toByteArray());
    restoreState(settings.value("docks").toByteArray());
    m_splitter->restoreState(settings.value("splitter").toByteArray());
}

MainWindow::~MainWindow() {
    // As the youngest child, the document outlasts the panels that refer to it.
    m_document.blockSignals(true);
    m_document.setParent(this);
}

QDockWidget* MainWindow::addPanel(const QString& id, const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(id);
    dock->setWidget(panel);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::addFileMenu(Bar& bar) {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&New Look"), QKeySequence::New, &m_files, &Files::newLook);
    bar.addAction(menu->addAction(theme::icon("open"), tr("&Open…"), QKeySequence::Open, &m_files, &Files::askOpen));
    menu->addAction(tr("Open the Sample"), this, [this] { m_files.open({}); });
    menu->addSeparator();
    menu->addAction(tr("&Save"), QKeySequence::Save, &m_files, &Files::save);
    menu->addAction(tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &m_files, &Files::saveAs);
    QMenu* targets = menu->addMenu(theme::icon("export"), tr("&Export"));
    for (const auto& [id, target] : exportTargets().asKeyValueRange()) {
        targets->addAction(target.label + "…", this, [this, id] { m_exports.askExport(id); });
    }
    targets->addAction(tr("Look as JSON…"), this, [this] { m_exports.askExport("json"); });
    bar.addMenu(targets);
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addEditMenu(NodeEditor& editor, Library& library) {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = m_document.undoStack().createUndoAction(this);
    QAction* redo = m_document.undoStack().createRedoAction(this);
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({undo, redo});
    menu->addSeparator();
    menu->addActions(editor.canvas().actions());
    menu->addSeparator();
    menu->addMenu(library.saveMenu());
}

void MainWindow::addViewMenu(Bar& bar, Viewport& viewport, QRhi::Implementation backend) {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    QAction* split =
        menu->addAction(theme::icon("split"), tr("Before | After"), Qt::Key_B, &viewport, &Viewport::setSplit);
    split->setObjectName("split");
    split->setCheckable(true);
    split->setToolTip(tr("Compare with the model as imported (B)"));
    menu->addAction(tr("Compare with Godot"), this, [this, &viewport, backend] {
        m_exports.askGodot(viewport.size() * viewport.devicePixelRatio(), backend);
    });
    connect(&m_exports, &Exports::enginePictured, &viewport,
            [split, &viewport](const QImage& picture, const QString& label) {
                split->setChecked(true);
                viewport.setSplit(true);
                viewport.showEnginePicture(picture, label);
            });
    QAction* frame =
        menu->addAction(theme::icon("frame"), tr("Frame Model"), Qt::Key_F, &viewport.navigation(), &Navigation::frame);
    frame->setToolTip(tr("Fit the model in the view (F)"));
    frame->setShortcutContext(Qt::WidgetShortcut);
    viewport.addAction(frame);
    auto* views = new ViewMenu(m_document, this);
    menu->addMenu(views);
    bar.addStretch();
    bar.addMenu(views);
    bar.addActions({split, frame});
    menu->addSeparator();
    for (const QDockWidget* dock : findChildren<QDockWidget*>()) {
        menu->addAction(dock->toggleViewAction());
    }
}

void MainWindow::showTitle() {
    const QString look = m_document.path().isEmpty() ? tr("Untitled") : QFileInfo(m_document.path()).fileName();
    const QString model = m_document.scene() ? QFileInfo(m_document.scene()->path).fileName() : QString();
    setWindowTitle(tr("%1[*] on %2 — Celsmith").arg(look, model.isEmpty() ? tr("the sample") : model));
    setWindowModified(m_document.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_files.confirmDiscard());
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    settings.setValue("docks", saveState());
    settings.setValue("splitter", m_splitter->saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_files.open(droppedFile(*event));
}

} // namespace celsmith
