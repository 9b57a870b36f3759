#include "ui/tasks/files.h"

#include "core/base/files.h"
#include "core/compile/compiled_scene.h"
#include "core/import/import.h"
#include "core/import/texture_search.h"
#include "core/look/io/look_file.h"
#include "core/look/io/look_format.h"
#include "core/look/presets/imported_look.h"
#include "core/look/presets/library.h"
#include "core/shot/model_setup.h"
#include "core/shot/model_versions.h"
#include "ui/controls/message_box.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

namespace celsmith {

namespace {

void remember(const QString& path) {
    constexpr int mostRecent = 12;
    if (!path.isEmpty()) {
        QStringList paths = QStringList(QFileInfo(path).absoluteFilePath()) + Files::recentFiles();
        paths.removeDuplicates();
        QSettings().setValue("recent", paths.mid(0, mostRecent));
    }
}

QString openingTask(const QString& model) {
    return Files::tr("Opening %1…").arg(model.isEmpty() ? Files::tr("the sample") : QFileInfo(model).fileName());
}

} // namespace

QStringList Files::recentFiles() {
    return QSettings().value("recent").toStringList();
}

Files::Files(Document& document, QWidget* window) : m_document(document), m_window(window) {
    connect(&document, &Document::companionsWanted, this, &Files::loadCompanions);
    connect(&document, &Document::modelWanted, this, &Files::loadAgain);
}

void Files::loadAgain(const ModelSource& source) {
    const auto read = [this, source] {
        return importModel(source.path, [this](double) { return !m_isEnding; }, source.options);
    };
    emit progressed(openingTask(source.path), -1);
    m_loadingAgain.request(read, [this](const Loaded& scene) {
        emit progressed({}, 0);
        scene ? m_document.reloadScene(*scene) : reportMissingModel(scene.error());
    });
}

void Files::reportMissingModel(const Error& error) {
    report(tr("The Look's Model Is Missing"),
           tr("%1\n\nThe look is open on another model. Open its own model to link it again.").arg(error.message));
}

void Files::report(const QString& title, const QString& text) {
    messageBox(m_window, title, text, QMessageBox::Ok)->open();
}

void Files::loadModel(const ModelSource& source, const std::function<void(const Loaded&)>& use) {
    loadModel(
        source.path, [source](const Progress& progress) { return importModel(source.path, progress, source.options); },
        use);
}

void Files::loadModel(const QString& path, const std::function<Loaded(const Progress&)>& read,
                      const std::function<void(const Loaded&)>& use) {
    const QString task = openingTask(path);
    const int load = ++m_newestLoad;
    const auto work = [this, task, read, load] {
        return read([this, task, load, shown = 0](double done) mutable {
            if (const int percent = int(done * 100); std::exchange(shown, percent) != percent) {
                emit progressed(task, percent);
            }
            return load == m_newestLoad;
        });
    };
    m_loading.request(work, [this, use, load](const Loaded& scene) {
        emit progressed({}, 0);
        if (load == m_newestLoad) {
            use(scene);
        }
    });
    emit progressed(task, 0);
}

void Files::cancelOpening() {
    ++m_newestLoad;
    if (!m_document.scene()) {
        open({});
    }
}

void Files::open(const QString& path) {
    if (path.endsWith(".json", Qt::CaseInsensitive)) {
        openLook(path);
        return;
    }
    if (QDir::match(imageFilePatterns(), QFileInfo(path).fileName()) && m_document.scene()) {
        pinReference(path);
        return;
    }
    const Look& look = m_document.lookLeftOn(path);
    const auto own = m_document.scene() && look.model == m_document.scene()->path ? m_document.subject() : nullptr;
    const auto read = [look, path, own](const Progress& progress) { return importModelFor(look, path, progress, own); };
    loadModel(path, read, [this, path](const Loaded& scene) {
        if (scene) {
            m_document.setScene(*scene);
            remember(path);
            return;
        }
        report(tr("Cannot Open the Model"), scene.error().message);
        if (!m_document.scene() && !path.isEmpty()) {
            open({});
        }
    });
}

void Files::pinReference(const QString& path) {
    if (const auto image = loadImage(path); !image) {
        report(tr("Cannot Use the Image"), image.error().message);
        return;
    }
    m_document.edit(tr("Pin Reference"), [&](Look& look) { look.reference = QFileInfo(path).absoluteFilePath(); });
    emit referencePinned();
}

void Files::askReference() {
    const QString path =
        QFileDialog::getOpenFileName(m_window, tr("Pin a Reference Image"), QFileInfo(suggestedPath({})).path(),
                                     tr("Images (%1)").arg(imageFilePatterns().join(' ')));
    if (!path.isEmpty()) {
        pinReference(path);
    }
}

bool Files::recover(const QString& autosave, const Origin& origin, const std::function<void()>& opened) {
    return openLook(autosave, origin, opened);
}

bool Files::openLook(const QString& path, const std::optional<Origin>& origin, const std::function<void()>& opened) {
    const Origin source =
        origin.value_or(Origin{QFileInfo(path).absoluteFilePath(),
                               QFileInfo(path).size() <= largestLookFile ? fingerprintOfFile(path) : QString()});
    const auto look = loadLook(path).and_then([&](const Look& read) {
        return (read.kind == LookKind::Look ? checkLook(read) : Result<>())
            .transform([&] { return read; })
            .transform_error([&](const Error& error) { return Error(path + ": " + error.message); });
    });
    if (!look || look->kind != LookKind::Look) {
        if (!look) {
            report(tr("Cannot Open the Look"), look.error().message);
        } else {
            m_document.applyPreset(QFileInfo(path).baseName(), *look);
        }
        if (!m_document.scene()) {
            open({});
        }
        return false;
    }
    // Asked only once the model is there, since the artist can go on working while it loads.
    const auto adopt = [this, look = *look, source, opened, isRecovered = origin.has_value()](const Loaded& scene) {
        if (!confirmDiscard()) {
            return;
        }
        const Loaded shown = scene.or_else(
            [this](const Error&) { return m_document.subject() ? m_document.subject() : importModel({}); });
        if (!shown) {
            report(tr("Cannot Open the Model"), shown.error().message);
            return;
        }
        m_document.reset(look, *shown, source.path);
        m_fingerprintOnDisk = source.fingerprint;
        remember(m_document.path());
        if (isRecovered) {
            m_document.undoStack().resetClean();
            m_document.setSavedLook(
                loadLook(source.path)
                    .transform([](const Look& saved) { return std::make_shared<const Look>(saved); })
                    .value_or(nullptr));
        }
        if (!scene) {
            reportMissingModel(scene.error());
        }
        if (opened) {
            opened();
        }
    };
    if (look->model || !m_document.scene()) {
        loadModel({look->model.value_or(""), look->importOptions}, adopt);
    } else {
        ++m_newestLoad;
        adopt(m_document.subject());
    }
    return true;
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

void Files::readAgain(const ImportOptions& options) {
    loadModel({m_document.scene()->path, options}, [this](const Loaded& scene) {
        scene ? m_document.setScene(*scene) : report(tr("Cannot Open the Model"), scene.error().message);
    });
}

void Files::askRelink(const QString& texture) {
    const QString path =
        QFileDialog::getOpenFileName(m_window, tr("Find %1").arg(texture), QFileInfo(m_document.scene()->path).path());
    if (path.isEmpty()) {
        return;
    }
    if (const auto image = loadImage(path); !image) {
        report(tr("Cannot Use the Image"), image.error().message);
        return;
    }
    ImportOptions options = m_document.scene()->options;
    for (const QString& other : m_document.scene()->missingTextures) {
        if (const QString found = other == texture ? path : findTexture(other, QFileInfo(path).path());
            !found.isEmpty()) {
            options.relinks[other] = found;
        }
    }
    readAgain(options);
}

void Files::newLook() {
    if (m_document.scene() && confirmDiscard()) {
        Look look = hasToonMaterials(*m_document.subject()) ? importedLook(*m_document.subject())
                                                            : builtInPreset(LookKind::Look, defaultLookName);
        look.importOptions = m_document.scene()->options;
        look.setup = m_document.look().setup;
        look.model = m_document.scene()->path;
        m_document.reset(look, std::shared_ptr(m_document.subject()), {});
    }
}

QString Files::suggestedPath(const QString& suffix) const {
    const QString basis = m_document.path().isEmpty() ? m_document.look().model.value_or("") : m_document.path();
    return basis.isEmpty() ? QDir::home().filePath("sample" + suffix)
                           : QFileInfo(basis).dir().filePath(QFileInfo(basis).baseName() + suffix);
}

QString Files::askLookPath(const QString& title, const QString& stem) {
    QFileDialog dialog(m_window, title, (stem.isEmpty() ? suggestedPath({}) : stem) + lookFileSuffix,
                       tr("Looks (*.json)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(lookFileSuffix);
    QString path = dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
    if (path.isEmpty() || !sparesSources(path)) {
        return {};
    }
    // `hero.v2` has a suffix as the dialog sees it, but would not open as a look.
    if (!path.endsWith(".json", Qt::CaseInsensitive)) {
        report(tr("Cannot Save"), tr("%1: the name of a look ends in %2").arg(path, lookFileSuffix));
        return {};
    }
    return path;
}

bool Files::sparesSources(const QString& path) {
    const auto spares = m_document.scene()
                            ? checkSparesInputs({path}, sourceFiles(m_document.look(), *m_document.scene()))
                            : Result<>();
    if (!spares) {
        report(tr("Cannot Save"), spares.error().message);
    }
    return spares.has_value();
}

QString Files::doubtAboutSaving() const {
    const QString& path = m_document.path();
    if (!QFile::exists(path)) {
        return {};
    }
    if (fingerprintOfFile(path) != m_fingerprintOnDisk) {
        return tr("%1 was changed by something else after you opened it.").arg(path);
    }
    // A look whose model has gone is meant to be linked to another.
    const QString model = m_document.look().model.value_or("");
    const QString savedModel = m_document.savedLook() ? m_document.savedLook()->model.value_or(model) : model;
    if (savedModel != model && !isSameFile(savedModel, model) && (savedModel.isEmpty() || QFile::exists(savedModel))) {
        const auto nameOf = [](const QString& file) { return file.isEmpty() ? tr("the sample") : file; };
        return tr("%1 is the look of %2. It is now on %3.").arg(path, nameOf(savedModel), nameOf(model));
    }
    return {};
}

bool Files::save() {
    const QString path = m_document.path();
    if (const QString doubt = doubtAboutSaving(); !doubt.isEmpty()) {
        QMessageBox* box = messageBox(m_window, tr("Replace the Saved Look?"), doubt,
                                      QMessageBox::Yes | QMessageBox::Save | QMessageBox::Cancel);
        box->button(QMessageBox::Yes)->setText(tr("Replace It"));
        box->button(QMessageBox::Save)->setText(tr("Save As…"));
        box->setDefaultButton(QMessageBox::Save);
        if (const int answer = box->exec(); answer != QMessageBox::Yes) {
            return answer == QMessageBox::Save && saveAs();
        }
    }
    return path.isEmpty() ? saveAs() : saveTo(path);
}

bool Files::saveAs() {
    const QString path = askLookPath(tr("Save Look"));
    return !path.isEmpty() && saveTo(path);
}

bool Files::saveTo(const QString& path) {
    const auto saved = m_document.save(path);
    if (saved) {
        m_fingerprintOnDisk = fingerprintOfFile(path);
        remember(path);
        emit noticed(tr("Saved %1").arg(path));
    } else {
        report(tr("Cannot Save"), saved.error().message);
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

} // namespace celsmith
