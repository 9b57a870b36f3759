#pragma once

#include "core/export/export.h"
#include "ui/files.h"

#include <rhi/qrhi.h>

namespace celsmith {

/// Exports for the window, off the UI thread. Progress and notices go through `Files`.
class Exports : public QObject {
    Q_OBJECT

public:
    Exports(Document& document, Files& files, QWidget* window)
        : m_document(document), m_files(files), m_window(window) {}

    void askExport(const QString& target);
    /// Renders the look in Godot from the current camera. Asks where Godot is, if that is not known.
    void askGodot(QSize size, QRhi::Implementation backend);
    bool isBusy() const { return m_exporting.isBusy(); }

signals:
    void enginePictured(const QImage& picture, const QString& label);

private:
    void askExportPath(const QString& target);
    void exportTo(const QString& target, const QString& path);
    /// Stages the look, and hands what `work` makes of it to `use`.
    void withStage(const QString& task, const auto& work, const auto& use);
    void writeFolder(const Export& made, const QStringList& atRisk, const QString& folder);

    Document& m_document;
    Files& m_files;
    QWidget* m_window;
    BackgroundJob m_exporting;
};

} // namespace celsmith
