#include "ui/files.h"

#include "core/export/godot/runner.h"
#include "core/export/targets.h"
#include "core/files.h"
#include "core/import/import.h"
#include "core/look/imported_look.h"
#include "core/look/look_file.h"
#include "core/look/presets.h"
#include "render/match.h"
#include "ui/export_dialog.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

namespace celsmith {
namespace {

QMessageBox* messageBox(QWidget* window, const QString& title, const QString& text,
                        QMessageBox::StandardButtons buttons) {
    auto* box = new QMessageBox(QMessageBox::Warning, title, text, buttons, window);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return box;
}

} // namespace

Files::Files(Document& document, QWidget* window) : m_document(document), m_window(window) {}

void Files::report(const QString& title, const QString& text) {
    messageBox(m_window, title, text, QMessageBox::Ok)->open();
}

void Files::loadModel(const QString& path, const QMap<QString, QString>& relinks,
                      const std::function<void(const Loaded&)>& use) {
    const QString task = tr("Opening %1…").arg(path.isEmpty() ? tr("the sample") : QFileInfo(path).fileName());
    emit progressed(task, 0);
    const auto work = [this, path, task, relinks] {
        return importModel(
            path,
            [this, task, shown = 0](float done) mutable {
                if (const int percent = int(done * 100); std::exchange(shown, percent) != percent) {
                    emit progressed(task, percent);
                }
            },
            relinks);
    };
    m_loading.request(work, [this, use, load = ++m_newestLoad](const Loaded& scene) {
        emit progressed({}, 0);
        if (load == m_newestLoad) {
            use(scene);
        }
    });
}

void Files::open(const QString& path) {
    if (path.endsWith(".json", Qt::CaseInsensitive)) {
        openLook(path);
        return;
    }
    loadModel(path, m_document.look().relinks, [this, path](const Loaded& scene) {
        if (scene) {
            m_document.setScene(*scene);
            return;
        }
        report(tr("Cannot Open the Model"), scene.error());
        if (!m_document.scene() && !path.isEmpty()) {
            open({});
        }
    });
}

void Files::openLook(const QString& path) {
    const auto look = loadLook(path).and_then([&](const Look& read) {
        return (read.kind == LookKind::Look ? checkLook(read) : Result<>())
            .transform([&] { return read; })
            .transform_error([&](const QString& error) { return QString(path + ": " + error); });
    });
    if (!look || look->kind != LookKind::Look) {
        if (!look) {
            report(tr("Cannot Open the Look"), look.error());
        } else {
            m_document.applyPreset(QFileInfo(path).baseName(), *look);
        }
        if (!m_document.scene()) {
            open({});
        }
        return;
    }
    // Asked only once the model is there, since the artist can go on working while it loads.
    const auto adopt = [this, look = *look, path](const Loaded& scene) {
        if (!confirmDiscard()) {
            return;
        }
        m_document.reset({look, scene.value_or(m_document.scene() ? m_document.scene() : *importModel({}))},
                         QFileInfo(path).absoluteFilePath());
        if (!scene) {
            report(
                tr("The Look's Model Is Missing"),
                tr("%1\n\nThe look is open on another model. Open its own model to link it again.").arg(scene.error()));
        }
    };
    if (look->model || !m_document.scene()) {
        loadModel(look->model.value_or(""), look->relinks, adopt);
    } else {
        ++m_newestLoad;
        adopt(m_document.scene());
    }
}

void Files::askOpen() {
    const QString models = modelFilePatterns().join(' ');
    const QString filters = tr("Models and looks (%1 *.json);;Looks (*.json);;All files (*)").arg(models);
    const QString path = QFileDialog::getOpenFileName(m_window, tr("Open"), QFileInfo(suggestedPath({})).path(),
                                                      filters, nullptr, QFileDialog::HideNameFilterDetails);
    if (!path.isEmpty()) {
        open(path);
    }
}

void Files::relink(const QMap<QString, QString>& files) {
    QMap<QString, QString> all = m_document.look().relinks;
    all.insert(files);
    loadModel(m_document.scene()->path, all, [this, files](const Loaded& scene) {
        scene ? m_document.setScene(*scene, files) : report(tr("Cannot Open the Model"), scene.error());
    });
}

void Files::askRelink(const QString& texture) {
    const QString path =
        QFileDialog::getOpenFileName(m_window, tr("Find %1").arg(texture), QFileInfo(m_document.scene()->path).path());
    if (path.isEmpty()) {
        return;
    }
    if (const auto image = loadImage(path); !image) {
        report(tr("Cannot Use the Image"), image.error());
        return;
    }
    QMap<QString, QString> files;
    for (const QString& other : m_document.scene()->missingTextures) {
        if (const QString found = other == texture ? path : findTexture(other, QFileInfo(path).path());
            !found.isEmpty()) {
            files[other] = found;
        }
    }
    relink(files);
}

void Files::newLook() {
    if (m_document.scene() && confirmDiscard()) {
        Look look = hasMToon(*m_document.scene()) ? importedLook(*m_document.scene())
                                                  : builtInPreset(LookKind::Look, defaultLookName);
        look.relinks = m_document.look().relinks;
        look.setup = m_document.look().setup;
        look.model = m_document.scene()->path;
        m_document.reset({look, m_document.scene()}, {});
    }
}

QString Files::suggestedPath(const QString& suffix) const {
    const QString basis = m_document.path().isEmpty() ? m_document.look().model.value_or("") : m_document.path();
    return basis.isEmpty() ? QDir::home().filePath("sample" + suffix)
                           : QFileInfo(basis).dir().filePath(QFileInfo(basis).baseName() + suffix);
}

QString Files::askLookPath(const QString& title) {
    QFileDialog dialog(m_window, title, suggestedPath(lookFileSuffix), tr("Looks (*.json)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(lookFileSuffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

bool Files::save() {
    return m_document.path().isEmpty() ? saveAs() : saveTo(m_document.path());
}

bool Files::saveAs() {
    const QString path = askLookPath(tr("Save Look"));
    return !path.isEmpty() && saveTo(path);
}

bool Files::saveTo(const QString& path) {
    const auto saved = m_document.save(path);
    if (saved) {
        emit noticed(tr("Saved %1").arg(path));
    } else {
        report(tr("Cannot Save"), saved.error());
    }
    return saved.has_value();
}

bool Files::confirmDiscard() {
    if (!m_document.isModified()) {
        return true;
    }
    const int answer = messageBox(m_window, tr("Unsaved Changes"), tr("Save the changes to this look first?"),
                                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel)
                           ->exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void Files::withStage(const QString& task, const auto& work, const auto& use) {
    if (!m_document.scene()) {
        return;
    }
    emit progressed(task, -1);
    const auto stageAndWork = [work, look = m_document.posedLook(), scene = m_document.scene()] {
        ImageCache images;
        return stageLook(look, scene, images).and_then([&](const Stage& stage) {
            return stage.missingImages.isEmpty() ? work(stage) : failure(stage.missingImages.join('\n'));
        });
    };
    m_exporting.request(stageAndWork, [this, use](const auto& result) {
        emit progressed({}, 0);
        result ? use(*result) : report(tr("Cannot Export"), result.error());
    });
}

void Files::askExport(const QString& target) {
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

void Files::askGodot(QSize size, QRhi::Implementation backend) {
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
                      emit noticed(tr("The look changed while Godot was rendering it"));
                      return;
                  }
                  const QImage& theirs = pictures.front().lined;
                  const auto match = Device::open(backend).and_then(
                      [&](const auto& device) { return matchWith(theirs, *device, look, scene, camera); });
                  m_document.setCamera(camera);
                  match ? emit enginePictured(theirs, tr("Godot · %1% match").arg(*match * 100, 0, 'f', 1))
                        : report(tr("Cannot Compare"), match.error());
              });
}

void Files::askExportPath(const QString& target) {
    if (const auto suffix = exportTargets()[target].suffix) {
        const QString path =
            QFileDialog::getSaveFileName(m_window, tr("Export"), suggestedPath("_toon" + suffix(*m_document.scene())));
        return path.isEmpty() ? void() : exportTo(target, path);
    }
    QString path =
        target == "json"
            ? askLookPath(tr("Export Look"))
            : QFileDialog::getExistingDirectory(m_window, tr("Export for %1").arg(exportTargets()[target].label),
                                                QFileInfo(suggestedPath({})).path());
    // A folder that is in use for something else gets a folder of ours inside it.
    if (target != "json" && !path.isEmpty() && !QDir(path).isEmpty() && !holdsExport(path)) {
        path = QDir(path).filePath(QFileInfo(suggestedPath('_' + target)).fileName());
    }
    if (!path.isEmpty()) {
        exportTo(target, path);
    }
}

void Files::exportTo(const QString& target, const QString& path) {
    if (target == "json") {
        const auto saved = saveLook(m_document.snapshot(), path);
        return saved ? emit noticed(tr("Exported %1").arg(path)) : report(tr("Cannot Export"), saved.error());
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
        isOneFile ? emit noticed(tr("Exported %1").arg(path)) : writeFolder(result.first, result.second, path);
    });
}

void Files::writeFolder(const Export& made, const QStringList& atRisk, const QString& folder) {
    const QString question = tr("Celsmith did not write these files, or they were edited since. Replace them?\n\n%1");
    if (!atRisk.isEmpty() && messageBox(m_window, tr("Replace Files"), question.arg(atRisk.mid(0, 12).join('\n')),
                                        QMessageBox::Yes | QMessageBox::Cancel)
                                     ->exec() != QMessageBox::Yes) {
        return;
    }
    m_exporting.request([made, folder] { return writeExport(made, folder); },
                        [this, folder](const Result<>& written) {
                            if (!written) {
                                return report(tr("Cannot Export"), written.error());
                            }
                            emit noticed(tr("Exported to %1").arg(folder));
                        });
}

} // namespace celsmith
