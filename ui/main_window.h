#pragma once

#include "ui/exports.h"

#include <QMainWindow>
#include <rhi/qrhi.h>

class QSplitter;

namespace celsmith {

class Bar;
class Library;
class NodeEditor;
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

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QDockWidget* addPanel(const QString& id, const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    void addFileMenu(Bar& bar);
    void addEditMenu(NodeEditor& editor, Library& library);
    void addViewMenu(Bar& bar, Viewport& viewport, QRhi::Implementation backend);
    void showTitle();

    Document& m_document = *new Document;
    Files m_files;
    Exports m_exports;
    QSplitter* m_splitter;
};

} // namespace celsmith
