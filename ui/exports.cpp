#include "ui/exports.h"

#include "core/export/godot/runner.h"
#include "core/export/targets.h"
#include "core/files.h"
#include "core/look/look_file.h"
#include "render/match.h"
#include "ui/controls/message_box.h"
#include "ui/export_dialog.h"

#include <QFileDialog>
#include <QSettings>

namespace celsmith {

void Exports::withStage(const QString& task, const auto& work, const auto& use) {
    if (!m_document.scene()) {
        return;
    }
    emit m_files.progressed(task, -1);
    const auto stageAndWork = [work, look = m_document.posedLook(), scene = m_document.scene()] {
        ImageCache images;
        return stageLook(look, scene, images).and_then([&](const Stage& stage) {
            return stage.missingImages.isEmpty() ? work(stage) : failure(stage.missingImages.join('\n'));
        });
    };
    m_exporting.request(stageAndWork, [this, use](const auto& result) {
        emit m_files.progressed({}, 0);
        result ? use(*result) : m_files.report(tr("Cannot Export"), result.error());
    });
}

void Exports::askExport(const QString& target) {
    if (target == "json") {
        askExportPath(target);
        return;
    }
    withStage(
        tr("Checking the look…"),
        [target](const Stage& stage) { return Result<std::vector<ExportNote>>(exportNotes(target, stage)); },
        [this, target](const std::vector<ExportNote>& notes) {
            auto* dialog = new ExportDialog(m_document, exportTargets()[target].label, notes, m_window);
            connect(dialog, &QDialog::accepted, this, [this, target] { askExportPath(target); }, Qt::QueuedConnection);
            dialog->open();
        });
}

void Exports::askGodot(QSize size, QRhi::Implementation backend) {
    if (!QFile::exists(godotProgram())) {
        const QString program = QFileDialog::getOpenFileName(m_window, tr("Where Is the Godot 4 Program?"));
        if (program.isEmpty()) {
            return;
        }
        QSettings().setValue("godot", program);
    }
    const auto work = [size, camera = m_document.camera()](const Stage& stage) {
        return exportTargets()["godot"].make(stage, camera, size).and_then([](const Export& made) {
            return renderInGodot({made});
        });
    };
    withStage(tr("Rendering in Godot…"), work,
              [this, backend, look = m_document.posedLook(), scene = m_document.scene(),
               camera = m_document.camera()](const std::vector<Pictures>& pictures) {
                  if (look != m_document.posedLook() || scene != m_document.scene()) {
                      emit m_files.noticed(tr("The look changed while Godot was rendering it"));
                      return;
                  }
                  const QImage& theirs = pictures.front().lined;
                  const auto match = Device::open(backend).and_then(
                      [&](const auto& device) { return matchWith(theirs, *device, look, scene, camera); });
                  m_document.setCamera(camera);
                  match ? emit enginePictured(theirs, tr("Godot · %1% match").arg(*match * 100, 0, 'f', 1))
                        : m_files.report(tr("Cannot Compare"), match.error());
              });
}

void Exports::askExportPath(const QString& target) {
    if (const auto suffix = exportTargets()[target].suffix) {
        const QString path = QFileDialog::getSaveFileName(m_window, tr("Export"),
                                                          m_files.suggestedPath("_toon" + suffix(*m_document.scene())));
        return path.isEmpty() ? void() : exportTo(target, path);
    }
    QString path =
        target == "json"
            ? m_files.askLookPath(tr("Export Look"))
            : QFileDialog::getExistingDirectory(m_window, tr("Export for %1").arg(exportTargets()[target].label),
                                                QFileInfo(m_files.suggestedPath({})).path());
    // A folder that is in use for something else gets a folder of ours inside it.
    if (target != "json" && !path.isEmpty() && !QDir(path).isEmpty() && !holdsExport(path)) {
        path = QDir(path).filePath(QFileInfo(m_files.suggestedPath('_' + target)).fileName());
    }
    if (!path.isEmpty()) {
        exportTo(target, path);
    }
}

void Exports::exportTo(const QString& target, const QString& path) {
    if (target == "json") {
        const auto saved = saveLook(m_document.snapshot(), path);
        return saved ? emit m_files.noticed(tr("Exported %1").arg(path))
                     : m_files.report(tr("Cannot Export"), saved.error());
    }
    const bool isOneFile = exportTargets()[target].suffix != nullptr;
    const auto work = [target, path, isOneFile, camera = m_document.camera()](const Stage& stage) {
        return exportTargets()[target].make(stage, camera, {1920, 1080}).and_then([&](const Export& made) {
            return (isOneFile ? writeAtomically(path, made.files.first()) : Result<>()).transform([&] {
                return std::pair(made, filesAtRisk(made, path));
            });
        });
    };
    withStage(tr("Exporting…"), work, [this, path, isOneFile](const auto& result) {
        isOneFile ? emit m_files.noticed(tr("Exported %1").arg(path)) : writeFolder(result.first, result.second, path);
    });
}

void Exports::writeFolder(const Export& made, const QStringList& atRisk, const QString& folder) {
    const QString question = tr("Celsmith did not write these files, or they were edited since. Replace them?\n\n%1");
    if (!atRisk.isEmpty() && messageBox(m_window, tr("Replace Files"), question.arg(atRisk.mid(0, 12).join('\n')),
                                        QMessageBox::Yes | QMessageBox::Cancel)
                                     ->exec() != QMessageBox::Yes) {
        return;
    }
    m_exporting.request([made, folder] { return writeExport(made, folder); },
                        [this, folder](const Result<>& written) {
                            if (!written) {
                                return m_files.report(tr("Cannot Export"), written.error());
                            }
                            emit m_files.noticed(tr("Exported to %1").arg(folder));
                        });
}

} // namespace celsmith
