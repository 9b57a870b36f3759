#include "ui/viewport/camera_menu.h"

#include "ui/controls/message_box.h"
#include "ui/controls/popup.h"
#include "ui/controls/theme.h"
#include "ui/viewport/navigation.h"

#include <QActionGroup>

namespace celsmith {

CameraMenu::CameraMenu(Document& document, QWidget* parent) : QMenu(tr("Camera"), parent), m_document(document) {
    setIcon(theme::icon("camera"));
    addAxisViews();
    QAction* orthographic = addAction(tr("Orthographic"), Qt::Key_5, this, [&document](bool on) {
        Camera camera = document.camera();
        camera.setOrthographic(on);
        document.setCamera(camera);
    });
    orthographic->setCheckable(true);
    connect(&document, &Document::cameraChanged, orthographic,
            [orthographic, &document] { orthographic->setChecked(document.camera().isOrthographic()); });
    QMenu* lenses = addMenu(tr("Lens"));
    for (const int millimetres : {18, 24, 35, 45, 60, 85, 135, 200}) {
        lenses->addAction(tr("%1 mm").arg(millimetres), this, [&document, millimetres] {
            Camera camera = document.camera();
            camera.setLens(millimetres);
            document.setCamera(camera);
        });
    }

    addSeparator();
    m_afterBookmarks = addAction(tr("Add Bookmark…"), Qt::CTRL | Qt::Key_B, this, [this] {
        const QString offered = nextName(tr("View %1"), m_document.look().bookmarks.keys());
        if (const QString name = askName(parentWidget(), tr("Add Bookmark"), offered); !name.isEmpty()) {
            m_document.edit(tr("Add Bookmark"), [&](Look& look) { look.bookmarks[name] = m_document.camera(); });
        }
    });
    m_removal = addMenu(tr("Remove Bookmark"));
    connect(&document, &Document::lookChanged, this, &CameraMenu::fillBookmarks, Qt::QueuedConnection);

    addSeparator();
    auto* schemes = new QActionGroup(this);
    for (const QString& title : {tr("Celsmith Navigation"), tr("Blender Navigation"), tr("Maya Navigation")}) {
        const auto scheme = Navigation::Scheme(schemes->actions().size());
        QAction* action = schemes->addAction(addAction(title, this, [scheme] { Navigation::setScheme(scheme); }));
        action->setCheckable(true);
        action->setChecked(scheme == Navigation::scheme());
    }
}

void CameraMenu::addAxisViews() {
    const auto add = [this](const QString& title, const QKeySequence& keys, glm::dvec3 toEye) {
        addAction(title, keys, this, [this, toEye] {
            Camera camera = m_document.camera();
            camera.eye = camera.target + toEye * glm::distance(camera.eye, camera.target);
            m_document.setCamera(camera);
        });
    };
    add(tr("Front"), Qt::Key_1, {0, 0, 1});
    add(tr("Back"), Qt::CTRL | Qt::Key_1, {0, 0, -1});
    add(tr("Right"), Qt::Key_3, {1, 0, 0});
    add(tr("Left"), Qt::CTRL | Qt::Key_3, {-1, 0, 0});
    add(tr("Top"), Qt::Key_7, {0, 1, 0});
    add(tr("Bottom"), Qt::CTRL | Qt::Key_7, {0, -1, 0});
}

void CameraMenu::fillBookmarks() {
    const QStringList names = m_document.look().bookmarks.keys();
    m_removal->setEnabled(!names.isEmpty());
    if (std::ranges::equal(names, m_bookmarks, {}, menuText, &QAction::text)) {
        return;
    }
    qDeleteAll(std::exchange(m_bookmarks, {}));
    m_removal->clear();
    for (const QString& name : names) {
        auto* action = m_bookmarks.emplace_back(new QAction(menuText(name), this));
        if (m_bookmarks.size() <= 9) {
            action->setShortcut(Qt::ALT | Qt::Key(Qt::Key_0 + m_bookmarks.size()));
        }
        insertAction(m_afterBookmarks, action);
        connect(action, &QAction::triggered, this,
                [this, name] { m_document.setCamera(m_document.look().bookmarks.value(name)); });
        m_removal->addAction(menuText(name), this, [this, name] {
            m_document.edit(tr("Remove Bookmark"), [&](Look& look) { look.bookmarks.remove(name); });
        });
    }
}

} // namespace celsmith
