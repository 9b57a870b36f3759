#include "ui/dialogs/exports.h"

#include "core/base/blender.h"
#include "core/base/files.h"
#include "core/export/blender/blender_runner.h"
#include "core/export/godot/runner.h"
#include "core/export/targets.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/derived_looks.h"
#include "core/look/presets/library.h"
#include "core/scene/shapes.h"
#include "render/output/match.h"
#include "ui/controls/message_box.h"
#include "ui/dialogs/export_dialog.h"

#include <QFileDialog>
#include <QSettings>

namespace celsmith {

Exports::Exports(Document& document, Files& files, QRhi::Implementation backend, QWidget* window)
    : m_document(document), m_files(files), m_window(window), m_queue(backend, QThread::InheritPriority) {
    connect(&m_live, &LiveLink::noticed, &files, &Files::noticed);
    connect(&m_live, &LiveLink::stopped, this, [this] { emit liveChanged(false); });
    // Another look must not replace this one's export unasked.
    connect(&document, &Document::replaced, this, [this] {
        m_last.reset();
        m_wantsLive = false;
    });
}

void Exports::withCompiled(const QString& task, const RenderJob& job, const auto& work, const auto& use) {
    if (!job.scene) {
        return;
    }
    emit m_files.progressed(task, -1);
    const auto compileAndWork = [work, job](StillRenderer& renderer) {
        ImageCache images;
        return compileLook(job.look, job.scene, images).and_then([&](const CompiledScene& compiled) {
            return compiled.checkImages().and_then([&] { return work(compiled, renderer); });
        });
    };
    m_queue.run(compileAndWork, [this, use](const auto& result) {
        emit m_files.progressed({}, 0);
        result ? use(*result) : m_files.report(tr("Cannot Export"), result.error().message);
    });
}

void Exports::askExport(const QString& target) {
    target == "json" ? saveJson(m_document.snapshot(), m_files.askLookPath(tr("Export Look")))
                     : listLosses(target, openJob(), m_files.suggestedPath({}));
}

void Exports::exportAgain() {
    const bool isSameModel = m_last && m_document.scene() && m_document.scene()->path == m_last->model;
    isSameModel ? exportTo(m_last->target, openJob(), m_last->path, m_last->folderName)
                : emit m_files.noticed(tr("Export this look once, and it can be exported again"));
}

void Exports::setLive(bool isLive) {
    const bool isPossible = m_last && m_document.scene() && m_document.scene()->path == m_last->model &&
                            exportTargets()[m_last->target].hasLiveLink;
    m_live.stop();
    m_wantsLive = isLive && isPossible;
    emit liveChanged(false);
    // Ending it exports too, which brings the reference picture up to date.
    isPossible ? exportAgain() : emit m_files.noticed(tr("Export this look to Godot or three.js first"));
}

void Exports::askPresetExport(const QString& target, const Preset& preset) {
    const QString stem = QFileInfo(m_files.suggestedPath({})).dir().filePath(preset.name);
    target == "json" ? saveJson(preset.contents, m_files.askLookPath(tr("Export Preset"), stem))
                     : listLosses(target, {lookShowing(preset.contents), previewBall()}, stem);
}

void Exports::saveJson(const Look& look, const QString& path) {
    if (!path.isEmpty()) {
        const auto saved = saveLook(look, path);
        saved ? emit m_files.noticed(tr("Exported %1").arg(path))
              : m_files.report(tr("Cannot Export"), saved.error().message);
    }
}

void Exports::listLosses(const QString& target, const RenderJob& job, const QString& stem) {
    const auto work = [target](const CompiledScene& compiled, StillRenderer&) {
        return Result<std::vector<ExportNote>>(exportNotes(target, compiled));
    };
    withCompiled(tr("Checking the look…"), job, work, [=, this](const std::vector<ExportNote>& notes) {
        auto* dialog = new ExportDialog(m_document, exportTargets()[target].label, notes, m_window);
        connect(dialog, &QDialog::accepted, this, [=, this] { askPath(target, job, stem); }, Qt::QueuedConnection);
        dialog->open();
    });
}

void Exports::askEngine(const QString& target, QSize size) {
    const bool isGodot = target == "godot";
    const QString label = exportTargets()[target].label;
    const QString engine = label.section(' ', 0, 0);
    if (!QFile::exists(isGodot ? godotProgram() : blenderProgram())) {
        const QString program = QFileDialog::getOpenFileName(m_window, tr("Where Is the %1 Program?").arg(label));
        if (program.isEmpty()) {
            return;
        }
        QSettings().setValue(target, program);
    }
    const RenderJob job = openJob();
    const auto work = [=, this](const CompiledScene& compiled, StillRenderer& renderer) {
        const Progress goesOn = [this](double) { return !m_isEnding; };
        return exportTargets()[target]
            .make({.compiled = compiled, .camera = job.camera, .size = size, .isLossless = true})
            .and_then([&](const Export& made) {
                return isGodot ? renderInGodot({made}, goesOn) : renderInBlender({made}, false, goesOn);
            })
            .and_then([&](const std::vector<Pictures>& pictures) {
                const QImage& theirs = pictures.front().lined;
                return matchWith(theirs, renderer, job.look, job.scene, job.camera).transform([&](double match) {
                    return std::pair(theirs, match);
                });
            });
    };
    withCompiled(tr("Rendering in %1…").arg(engine), job, work, [=, this](const std::pair<QImage, double>& result) {
        if (job.look != m_document.posedLook() || job.scene != m_document.scene()) {
            emit m_files.noticed(tr("The look changed while %1 was rendering it").arg(engine));
            return;
        }
        m_document.setCamera(job.camera);
        emit enginePictured(result.first, tr("%1 · %2% match").arg(engine).arg(result.second * 100, 0, 'f', 1));
    });
}

void Exports::askPath(const QString& target, const RenderJob& job, const QString& stem) {
    const auto suffix = exportTargets()[target].suffix;
    QString path =
        suffix ? QFileDialog::getSaveFileName(m_window, tr("Export"), stem + "_toon" + suffix(*job.scene))
               : QFileDialog::getExistingDirectory(m_window, tr("Export for %1").arg(exportTargets()[target].label),
                                                   QFileInfo(stem).path());
    if (path.isEmpty()) {
        return;
    }
    if (suffix && QFileInfo(path).suffix().isEmpty() && !QFile::exists(path + suffix(*job.scene))) {
        path += suffix(*job.scene);
    }
    const auto fits = checkExportPath(target, *job.scene, path);
    fits ? exportTo(target, job, path, QFileInfo(stem).fileName() + '_' + target)
         : m_files.report(tr("Cannot Export"), fits.error().message);
}

void Exports::exportTo(const QString& target, const RenderJob& job, const QString& path, const QString& folderName) {
    if (job.scene == m_document.scene()) {
        // It starts again after an export to the same place.
        m_wantsLive |= m_live.isOn() && m_last && m_last->path == path && m_last->target == target;
        m_live.stop();
        m_last = {job.scene->path, target, path, folderName};
    }
    const auto make = [=](const CompiledScene& compiled, StillRenderer& renderer, const QString& place) {
        return makeExport(
            target, {compiled, job.camera, job.still.size, QDir(place).dirName(), painterOf(renderer), job.lookFiles});
    };
    if (exportTargets()[target].suffix) {
        const auto work = [=](const CompiledScene& compiled, StillRenderer& renderer) {
            return make(compiled, renderer, path)
                .and_then([&](const Export& made) { return writeExportFile(made, path); })
                .transform([&] { return path; });
        };
        withCompiled(tr("Exporting…"), job, work,
                     [this](const QString& file) { emit m_files.noticed(tr("Exported %1").arg(file)); });
        return;
    }
    struct Placed {
        Export made;
        FolderSurvey found;
        QString folder;
    };
    const auto work = [=](const CompiledScene& compiled, StillRenderer& renderer) {
        const QString inner = QDir(path).filePath(folderName);
        QString folder = QDir(path).isEmpty() || holdsExport(path) ? path : inner;
        auto made = make(compiled, renderer, folder);
        if (made && folder == path && surveyFolder(*made, path).holdsAnother) {
            made = make(compiled, renderer, folder = inner);
        }
        return made.transform([&](const Export& files) { return Placed{files, surveyFolder(files, folder), folder}; });
    };
    withCompiled(tr("Exporting…"), job, work,
                 [this, job](const Placed& placed) { writeFolder(placed.made, placed.found, placed.folder, job); });
}

void Exports::writeFolder(const Export& made, const FolderSurvey& found, const QString& folder, const RenderJob& job) {
    const bool goesLive = job.scene == m_document.scene() && std::exchange(m_wantsLive, false);
    const QStringList& atRisk = found.atRisk;
    const QString question = tr("These files are not from this export. Replace them?\n\n%1");
    if (!atRisk.isEmpty() && !confirm(m_window, tr("Replace Files"), question.arg(atRisk.mid(0, 12).join('\n')))) {
        return;
    }
    m_queue.run([made, folder](StillRenderer&) { return writeExport(made, folder); },
                [=, this](const Result<>& written) {
                    if (written && goesLive && m_last && job.scene == m_document.scene()) {
                        m_live.start(made, folder, job.camera, job.still.size);
                        emit liveChanged(true);
                    }
                    if (written && !found.edited.isEmpty()) {
                        m_files.report(tr("Edited Files Were Kept"),
                                       tr("These were edited since the last export, and are as you left them. Delete "
                                          "one to have it written anew.\n\n%1")
                                           .arg(found.edited.mid(0, 12).join('\n')));
                    }
                    written ? emit m_files.noticed(tr("Exported to %1").arg(folder))
                            : m_files.report(tr("Cannot Export"), written.error().message);
                });
}

} // namespace celsmith
