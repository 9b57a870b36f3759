#include "ui/shell/main_window.h"

#include "core/export/targets.h"
#include "core/import/import.h"
#include "ui/commands/variant_commands.h"
#include "ui/commands/view_menu.h"
#include "ui/controls/bar.h"
#include "ui/controls/message_box.h"
#include "ui/controls/popup.h"
#include "ui/controls/theme.h"
#include "ui/dialogs/blender_dialog.h"
#include "ui/dialogs/controls_help.h"
#include "ui/dialogs/review_dialog.h"
#include "ui/nodes/node_editor.h"
#include "ui/panels/colors_panel.h"
#include "ui/panels/compare_panel.h"
#include "ui/panels/inspector.h"
#include "ui/panels/library.h"
#include "ui/panels/lights_panel.h"
#include "ui/panels/mask_panel.h"
#include "ui/panels/model_panel.h"
#include "ui/panels/outliner.h"
#include "ui/panels/shot_panel.h"
#include "ui/panels/timeline.h"
#include "ui/panels/variants_panel.h"
#include "ui/shell/command_search.h"
#include "ui/shell/status_bar.h"
#include "ui/tasks/own_node_watcher.h"
#include "ui/viewport/brush_bar.h"
#include "ui/viewport/camera_menu.h"
#include "ui/viewport/render_frame.h"

#include <QClipboard>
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
    : m_files(m_document, this), m_exports(m_document, m_files, backend, this), m_recovery(m_document, m_files, this),
      m_reloader(m_document, m_files), m_thumbnails(m_document, backend), m_presets(new PresetStore(m_document, this)),
      m_splitter(new QSplitter(Qt::Vertical)), m_viewport(new Viewport(m_document, backend)),
      m_frame(new RenderFrame(m_viewport, new BrushBar(m_document))), m_variants(new VariantButtons(m_document)),
      m_editor(new NodeEditor(m_document, m_thumbnails)),
      m_library(new Library(m_document, *m_presets, m_thumbnails, m_exports)),
      m_compare(new ComparePanel(m_document, m_thumbnails)),
      m_review(new ReviewDialog(m_document, m_files, backend, [this] { return m_viewport->split(); }, this)) {
    auto* bar = new Bar;
    auto* picture = new QWidget;
    auto* layout = new QVBoxLayout(picture);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(m_frame, 1);
    layout->addWidget(new Timeline(m_document));
    m_splitter->addWidget(picture);
    m_splitter->addWidget(m_editor);
    m_splitter->setSizes({6000, 4000});
    m_splitter->setCollapsible(0, false);
    setCentralWidget(m_splitter);
    addPanels();
    setStatusBar(new StatusBar(m_document, m_files, *m_viewport));
    addFileMenu(*bar);
    addEditMenu();
    addViewMenu(*bar);
    addHelpMenu();
    connect(m_editor, &NodeEditor::savingWanted, m_presets, [this] { m_presets->askSave(LookKind::Group); });
    connect(m_presets, &PresetStore::changed, new OwnNodeWatcher(m_document, m_files, this),
            &OwnNodeWatcher::readAgain);
    connect(&m_exports, &Exports::enginePictured, m_viewport, &Viewport::showEnginePicture);
    connect(&m_document, &Document::fileChanged, this, &MainWindow::showTitle);
    connect(&m_document, &Document::sceneChanged, this, &MainWindow::showTitle);
    showTitle();
    setAcceptDrops(true);
    m_viewport->setFocus();

    const QSettings settings;
    // The title bar and frame are not known yet, and need room too.
    resize(QSize(1600, 1000).boundedTo(screen()->availableSize() - QSize(8, 40)));
    restoreGeometry(settings.value("geometry").toByteArray());
    restoreState(settings.value("docks").toByteArray());
    m_splitter->restoreState(settings.value("splitter").toByteArray());
}

MainWindow::~MainWindow() {
    // As the youngest child, the document outlasts the panels that refer to it.
    m_document.blockSignals(true);
    m_document.setParent(this);
}

QDockWidget* MainWindow::addPanel(const QString& id, const QString& title, QWidget* panel, Qt::DockWidgetArea area,
                                  QDockWidget* tabOf) {
    auto* dock = new QDockWidget(title);
    m_panels << dock;
    dock->setObjectName(id);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    if (tabOf) {
        tabifyDockWidget(tabOf, dock);
        tabOf->raise();
    }
    // A tab already names its panel. Without one, the title bar is what it is dragged by.
    const auto showTitleIfAlone = [this, dock] {
        const bool isTab = !dock->isFloating() && !tabifiedDockWidgets(dock).isEmpty();
        if (QWidget* blank = dock->titleBarWidget(); isTab != (blank != nullptr)) {
            dock->setTitleBarWidget(isTab ? new QWidget : nullptr);
            delete blank;
        }
    };
    connect(dock, &QDockWidget::visibilityChanged, dock, showTitleIfAlone, Qt::QueuedConnection);
    connect(dock, &QDockWidget::topLevelChanged, dock, showTitleIfAlone, Qt::QueuedConnection);
    return dock;
}

void MainWindow::addPanels() {
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setDockOptions(AllowTabbedDocks | GroupedDragging);
    auto* parts = new Outliner(m_document);
    QDockWidget* library = addPanel("library", tr("Library"), m_library, Qt::LeftDockWidgetArea);
    QDockWidget* outliner = addPanel("outliner", tr("Outliner"), parts, Qt::LeftDockWidgetArea);
    addPanel("lights", tr("Lights"), new LightsPanel(m_document), Qt::LeftDockWidgetArea, outliner);
    addPanel("masks", tr("Masks"), new MaskPanel(m_document, m_files), Qt::LeftDockWidgetArea, outliner);
    QDockWidget* inspector = addPanel("inspector", tr("Inspector"), new Inspector(m_document), Qt::RightDockWidgetArea);
    QDockWidget* model =
        addPanel("model", tr("Model"), new ModelPanel(m_document, m_files), Qt::RightDockWidgetArea, inspector);
    addPanel("compare", tr("Compare"), m_compare, Qt::RightDockWidgetArea, inspector);
    QDockWidget* colors =
        addPanel("colors", tr("Colours"), new ColorsPanel(m_document, m_files), Qt::RightDockWidgetArea, inspector);
    auto* staging = new ShotPanel(m_document, m_files);
    QDockWidget* shot = addPanel("shot", tr("Shot"), staging, Qt::LeftDockWidgetArea, library);
    addPanel("variants", tr("Variants"), new VariantsPanel(m_document, m_variants->additions()), Qt::LeftDockWidgetArea,
             library);
    connect(shot, &QDockWidget::visibilityChanged, staging, &ShotPanel::setInView);
    connect(&m_files, &Files::modelAdded, shot, &QWidget::raise);
    connect(&m_viewport->surfaceTools(), &SurfaceTools::modelPicked, staging, &ShotPanel::choose);
    resizeDocks({library, outliner, inspector}, {272, 272, 300}, Qt::Horizontal);
    resizeDocks({library, outliner}, {600, 400}, Qt::Vertical);

    connect(&m_viewport->surfaceTools(), &SurfaceTools::picked, parts, &Outliner::reveal);
    // No member, since a panel also signals as the window is destroyed.
    const auto showsColors = std::make_shared<bool>(false);
    connect(colors, &QDockWidget::visibilityChanged, colors, [showsColors](bool isInView) { *showsColors = isInView; });
    connect(&m_document, &Document::selectionChanged, inspector, [showsColors, inspector] {
        // Matching colours goes from one material to the next.
        if (!*showsColors) {
            inspector->raise();
        }
    });
    connect(&m_document, &Document::sceneChanged, model, [this, model] {
        if (!m_document.scene()->missingTextures.isEmpty()) {
            QTimer::singleShot(0, model, &QWidget::raise);
        }
    });
    connect(&m_files, &Files::referencePinned, colors, &QWidget::raise);
}

void MainWindow::addFileMenu(Bar& bar) {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&New Look"), QKeySequence::New, &m_files, &Files::newLook);
    bar.addAction(menu->addAction(theme::icon("open"), tr("&Open…"), QKeySequence::Open, &m_files, &Files::askOpen));
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(menu, &QMenu::aboutToShow, recent, [this, recent] {
        recent->clear();
        for (const QString& path : Files::recentFiles()) {
            recent->addAction(menuText(path), this, [this, path] { m_files.open(path); })
                ->setEnabled(QFile::exists(path));
        }
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addAction(tr("Add a Model…"), &m_files, &Files::askAdd);
    menu->addAction(tr("Add the Meadow"), this, [this] { m_files.add(meadowLookPath); });
    menu->addAction(tr("Open the Sample"), this, [this] { m_files.open({}); });
    menu->addSeparator();
    menu->addAction(tr("&Save"), QKeySequence::Save, &m_files, &Files::save);
    menu->addAction(tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &m_files, &Files::saveAs);
    QMenu* targets = menu->addMenu(theme::icon("export"), tr("&Export"));
    for (const auto& [id, target] : exportTargets().asKeyValueRange()) {
        targets->addAction(target.label + "…", this, [this, id] { m_exports.askExport(id); });
    }
    targets->addAction(tr("Look as JSON…"), this, [this] { m_exports.askExport("json"); });
    targets->addSeparator();
    targets->addAction(tr("Export Again"), Qt::CTRL | Qt::Key_E, &m_exports, &Exports::exportAgain);
    QAction* live = targets->addAction(tr("Live Link"), &m_exports, &Exports::setLive);
    live->setCheckable(true);
    live->setStatusTip(tr("Shows each edit in the running Godot game or three.js page that was last exported to"));
    connect(&m_exports, &Exports::liveChanged, live, &QAction::setChecked);
    bar.addMenu(targets);
    bar.addAction(menu->addAction(theme::icon("render"), tr("&Render…"), Qt::Key_F12, m_review, &QWidget::show));
    menu->addAction(tr("Copy Picture"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, this, [this] {
        QGuiApplication::clipboard()->setImage(m_viewport->grabFramebuffer());
        emit m_files.noticed(tr("The picture is on the clipboard"));
    });
    menu->addSeparator();
    menu->addAction(tr("Blender…"), this, [this] { showBlenderDialog(m_files, this); });
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = m_document.undoStack().createUndoAction(this);
    QAction* redo = m_document.undoStack().createRedoAction(this);
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({undo, redo});
    menu->addSeparator();
    menu->addActions(m_editor->canvas().actions());
    menu->addSeparator();
    menu->addAction(tr("Take Snapshot"), Qt::CTRL | Qt::Key_T, this, [this] {
        const size_t before = m_document.look().snapshots.size();
        m_compare->takeSnapshot();
        if (const auto& snapshots = m_document.look().snapshots; snapshots.size() > before) {
            emit m_files.noticed(tr("%1 is in the Compare panel").arg(snapshots.back().name));
        }
    });
    menu->addMenu(m_variants->additions());
    menu->addMenu(m_library->saveMenu());
}

void MainWindow::addViewMenu(Bar& bar) {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    const auto addToggle = [&](const QString& icon, const QString& text, const QKeySequence& keys, auto* receiver,
                               auto set) {
        QAction* action = menu->addAction(icon.isEmpty() ? QIcon() : theme::icon(icon), text, keys, receiver, set);
        action->setCheckable(true);
        return action;
    };
    Compare& compare = m_document.compare();
    QAction* split = addToggle("split", tr("Compare"), Qt::Key_B, &compare, &Compare::setOn);
    split->setToolTip(tr("Split the view between two sides (B). Hold X to flip."));
    connect(&compare, &Compare::changed, split, [split, &compare] { split->setChecked(compare.isOn()); });
    menu->addAction(tr("Compare with Godot"), this,
                    [this] { m_exports.askEngine("godot", m_viewport->size() * m_viewport->devicePixelRatio()); });
    menu->addAction(tr("Compare with Blender"), this,
                    [this] { m_exports.askEngine("blender", m_viewport->size() * m_viewport->devicePixelRatio()); });

    Navigation& navigation = m_viewport->navigation();
    QAction* light = addToggle("rig", tr("Move Lights"), Qt::Key_K, &navigation, &Navigation::setMovesLights);
    light->setIconText(tr("Light"));
    light->setToolTip(tr("Swing and aim lights in the viewport (K)"));
    connect(&navigation, &Navigation::toolChanged, light,
            [light, &navigation] { light->setChecked(navigation.movesLights()); });
    Brush& brush = m_document.brush();
    QAction* paint = addToggle("brush", tr("Brush"), Qt::Key_Q, &brush, &Brush::setOn);
    paint->setToolTip(tr("Draw light, shade and lines on the model (Q)"));
    connect(&brush, &Brush::changed, paint, [paint, &brush, &navigation] {
        paint->setChecked(brush.settings().isOn);
        navigation.setMovesLights(navigation.movesLights() && !brush.settings().isOn);
    });
    connect(&navigation, &Navigation::toolChanged, &brush,
            [&] { brush.setOn(brush.settings().isOn && !navigation.movesLights()); });
    QAction* frame =
        menu->addAction(theme::icon("frame"), tr("Frame Model"), Qt::Key_F, &navigation, &Navigation::frame);
    frame->setIconText(tr("Frame"));
    frame->setPriority(QAction::LowPriority);
    frame->setToolTip(tr("Fit the model in the view (F)"));
    frame->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    // Everywhere but in the node editor, which has an F of its own.
    bar.parentWidget()->addAction(frame);
    for (QDockWidget* dock : findChildren<QDockWidget*>()) {
        dock->addAction(frame);
    }
    menu->addAction(tr("Frame the Selection"), Qt::SHIFT | Qt::Key_F, &navigation, &Navigation::frameSelection);
    QAction* cut = menu->addAction(tr("Show the Render's Frame"), Qt::Key_0);
    cut->setCheckable(true);
    const auto shapeFrame = [this, cut] {
        m_frame->setShape(cut->isChecked() ? std::optional(m_review->pictureSize()) : std::nullopt);
    };
    connect(cut, &QAction::toggled, this, shapeFrame);
    connect(m_review, &ReviewDialog::pictureSizeChanged, this, shapeFrame);
    bar.addStretch();
    bar.addWidget(m_variants);
    bar.addStretch();
    for (QMenu* choices : std::array<QMenu*, 2>{new ViewMenu(m_document, this), new CameraMenu(m_document, this)}) {
        menu->addMenu(choices);
        bar.addMenu(choices);
    }
    bar.addActions({paint, light, split, frame});
    menu->addSeparator();
    addToggle({}, tr("Lower the Resolution in Slow Drags"), {}, m_viewport, &Viewport::setLowersResolution)
        ->setChecked(true);
    addToggle({}, tr("Time Each Pass"), {}, m_viewport, &Viewport::setShowsSteps);
    menu->addSeparator();
    QMenu* panels = menu->addMenu(tr("Panels"));
    for (QDockWidget* dock : std::as_const(m_panels)) {
        panels->addAction(tr("%1 Panel").arg(dock->windowTitle()), Qt::Key(Qt::Key_F2 + panels->actions().size()), dock,
                          [dock] {
                              dock->show();
                              dock->raise();
                              dock->widget()->setFocus();
                          });
    }
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("Search Commands…"), Qt::CTRL | Qt::Key_K, this,
                    [this] { searchCommands(*menuBar(), m_document, *m_presets); });
    menu->addAction(tr("Mouse and Keys"), QKeySequence::HelpContents, this, [this] { showControlsHelp(this); });
}

bool MainWindow::event(QEvent* event) {
    // A shortcut cannot tell when its key is let go.
    if (event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease) {
        if (const auto* key = static_cast<QKeyEvent*>(event); key->key() == Qt::Key_X && !key->isAutoRepeat()) {
            m_document.compare().setFlipped(event->type() == QEvent::KeyPress && key->modifiers() == Qt::NoModifier);
        }
    } else if (event->type() == QEvent::WindowDeactivate) {
        m_document.compare().setFlipped(false);
    }
    return QMainWindow::event(event);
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
    // A question must not hold up the program that the file was dragged from.
    QTimer::singleShot(0, this, [this, path = droppedFile(*event)] { m_files.take(path); });
}

} // namespace celsmith
