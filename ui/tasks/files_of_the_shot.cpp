// The part of Files that brings other models and motions into the shot.
#include "core/import/import.h"
#include "core/look/io/look_file.h"
#include "core/shot/shot_pose.h"
#include "core/shot/staging.h"
#include "ui/controls/message_box.h"
#include "ui/tasks/files.h"

#include <QAbstractButton>
#include <QFileDialog>

namespace celsmith {

void Files::loadCompanions() {
    const auto read = [sources = m_document.missingCompanions(), this] {
        std::pair<std::vector<std::shared_ptr<const Scene>>, QStringList> found;
        for (const ModelSource& source : sources) {
            const Loaded scene = importModel(source.path, [this](double) { return !m_isEnding; }, source.options);
            scene ? found.first.push_back(*scene) : found.second.push_back(scene.error().message);
        }
        return found;
    };
    emit progressed(tr("Opening the other models…"), -1);
    m_loadingCompanions.request(read, [this](const auto& found) {
        emit progressed({}, 0);
        m_document.keepCompanions(found.first);
        if (!found.second.isEmpty()) {
            report(tr("Part of the Shot Is Missing"),
                   tr("%1\n\nThe look keeps all that was set for it.").arg(found.second.join('\n')));
        }
    });
}

void Files::take(const QString& path) {
    if (m_document.scene() && QDir::match({"*.bvh", "*.vrma"}, QFileInfo(path).fileName())) {
        playMotion(m_document.handledModel().value_or(QString()), path);
        return;
    }
    const bool isLook = path.endsWith(".json", Qt::CaseInsensitive);
    const bool bringsModel = isLook ? loadLook(path).value_or(Look()).model.has_value()
                                    : !QDir::match(imageFilePatterns(), QFileInfo(path).fileName());
    if (!m_document.scene() || !bringsModel) {
        open(path);
        return;
    }
    const QString name = QFileInfo(path).fileName();
    QMessageBox* box = messageBox(m_window, name, tr("Add %1 to the shot, or open it instead?").arg(name),
                                  QMessageBox::Yes | QMessageBox::Open | QMessageBox::Cancel);
    box->setIcon(QMessageBox::Question);
    box->button(QMessageBox::Yes)->setText(tr("Add"));
    box->button(QMessageBox::Open)->setText(isLook ? tr("Open the Look") : tr("Replace the Model"));
    box->setDefaultButton(QMessageBox::Open);
    if (const int answer = box->exec(); answer != QMessageBox::Cancel) {
        answer == QMessageBox::Yes ? add(path) : open(path);
    }
}

void Files::add(const QString& path) {
    const bool isLook = path.endsWith(".json", Qt::CaseInsensitive);
    const auto other = isLook ? loadLook(path) : Look{{QFileInfo(path).absoluteFilePath()}};
    if (!other || !other->model) {
        report(tr("Cannot Add the Model"), other ? tr("%1 names no model").arg(path) : other.error().message);
        return;
    }
    loadModel({*other->model, other->importOptions}, [=, this](const Loaded& scene) {
        if (!scene) {
            report(tr("Cannot Add the Model"), scene.error().message);
            return;
        }
        m_document.keepCompanions({*scene});
        QString name;
        m_document.tryEdit(tr("Add %1").arg(QFileInfo(path).fileName()), [&](Look& look) {
            return (isLook ? addModelWithLook(look, *other, m_document.scene().get())
                           : addModel(look, *other, m_document.scene().get()))
                .transform([&](const QString& added) {
                    name = added;
                    standBeside(look, name, (*scene)->bounds, *m_document.scene());
                });
        });
        emit modelAdded(name);
    });
}

void Files::askAdd() {
    const QString path =
        QFileDialog::getOpenFileName(m_window, tr("Add a Model"), QFileInfo(suggestedPath({})).path(),
                                     tr("Models and looks (%1 *.json)").arg(modelFilePatterns().join(' ')), nullptr,
                                     QFileDialog::HideNameFilterDetails);
    if (!path.isEmpty() && m_document.scene()) {
        add(path);
    }
}

void Files::playMotion(const QString& model, const QString& path) {
    const ModelSource source{QFileInfo(path).absoluteFilePath(), {.isMotion = true}};
    loadModel(source, [=, this](const Loaded& motion) {
        const Scene* own = findOwnScene(*m_document.scene(), model);
        if (!own) {
            return;
        }
        const auto fits = motion.and_then(
            [&](const auto& read) { return checkMotion(*own, m_document.look().findModel(model)->bones, read.get()); });
        if (!fits) {
            report(tr("Cannot Play the Motion"), fits.error().message);
            return;
        }
        m_document.keepCompanions({*motion});
        m_document.beginGesture();
        m_document.edit(tr("Play a Motion"), [&](Look& look) { look.findModel(model)->motion = source.path; });
        m_document.play(model, motionClipsOf(*findOwnScene(*m_document.scene(), model)).front().name);
        m_document.endGesture();
    });
}

void Files::askMotion(const QString& model) {
    const QString path =
        QFileDialog::getOpenFileName(m_window, tr("Play a Motion"), QFileInfo(suggestedPath({})).path(),
                                     tr("Motions (*.bvh *.vrma *.fbx *.glb *.gltf)"));
    if (!path.isEmpty()) {
        playMotion(model, path);
    }
}

} // namespace celsmith
