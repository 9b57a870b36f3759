#pragma once

#include "ui/dialogs/exports.h"
#include "ui/tasks/recovery.h"
#include "ui/tasks/reloader.h"
#include "ui/tasks/thumbnails.h"

#include <QMainWindow>

class QSplitter;

namespace celsmith {

class Bar;
class ComparePanel;
class Library;
class NodeEditor;
class PresetStore;
class RenderFrame;
class ReviewDialog;
class VariantButtons;
class Viewport;

/// Assembles the panels and menus round one document.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(QRhi::Implementation backend);
    ~MainWindow() override;

    Document& document() { return m_document; }
    Files& files() { return m_files; }
    Exports& exports() { return m_exports; }
    Recovery& recovery() { return m_recovery; }
    Thumbnails& thumbnails() { return m_thumbnails; }

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QDockWidget* addPanel(const QString& id, const QString& title, QWidget* panel, Qt::DockWidgetArea area,
                          QDockWidget* tabOf = nullptr);
    void addPanels();
    void addFileMenu(Bar& bar);
    void addEditMenu();
    void addViewMenu(Bar& bar);
    void addHelpMenu();
    void showTitle();

    Document& m_document = *new Document;
    Files m_files;
    Exports m_exports;
    Recovery m_recovery;
    Reloader m_reloader;
    Thumbnails m_thumbnails;
    PresetStore* m_presets;
    QSplitter* m_splitter;
    Viewport* m_viewport;
    RenderFrame* m_frame;
    VariantButtons* m_variants;
    NodeEditor* m_editor;
    Library* m_library;
    ComparePanel* m_compare;
    QList<QDockWidget*> m_panels; ///< In the order of their keys, from F2.
    ReviewDialog* m_review;
};

} // namespace celsmith
