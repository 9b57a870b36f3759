#include "ui/tasks/thumbnails.h"

#include "core/base/files.h"
#include "core/import/file_stamps.h"
#include "core/look/edit/editing.h"
#include "core/look/groups/groups.h"
#include "core/look/groups/retyping.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/derived_looks.h"
#include "core/look/presets/group_presets.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/look/views.h"
#include "core/nodes/value_json.h"
#include "core/scene/shapes.h"
#include "core/shot/model_setup.h"
#include "render/output/tiles.h"

#include <QStandardPaths>

namespace celsmith {
namespace {

/// The names of the functions of someone's own that it uses, which change with their text.
QString ownCodeIn(const Look& look) {
    const OwnNodes own = ownNodes();
    QStringList names;
    for (const Node& node : look.nodes) {
        names += own.types.contains(node.type->id) ? own.types[node.type->id]->functionNames() : QStringList();
    }
    return names.join(' ');
}

/// The one that shows it: its own, or the first that uses its group.
QString materialShowing(const Look& look, const Node& node) {
    return node.isMaterial() ? node.id : canvasesAbove(look, node.material).value(0, node.material);
}

/// Of the values and wires that a node's picture depends on.
QString versionOf(const Look& look, const Node& node) {
    const bool isInGroup = isGroupCanvas(node.material);
    QStringList ids = look.upstream(node.isMaterial() ? look.root(node.id)->id : node.id);
    ids += isInGroup ? nodesIn(look, materialShowing(look, node)) : QStringList();
    if (std::ranges::any_of(ids, [&](const QString& id) { return look.find(id)->isGroup(); })) {
        std::ranges::for_each(groupsIn(look), [&](const NodeType* group) { ids += nodesIn(look, group->id); });
    }
    Json state = Json::array({ownCodeIn(look)});
    for (const Node& other : look.nodes) {
        for (const QString& port : ids.contains(other.id) ? other.values.keys() : QStringList()) {
            state.push_back({other.bypassed, valueToJson(*other.type->input(port), other.values[port], {})});
        }
    }
    for (const Wire& wire : look.wires) {
        if (ids.contains(wire.to.node)) {
            state.push_back(QString(wire.from.text() + wire.to.text()));
        }
    }
    return node.type->id + fingerprint(QByteArray::fromStdString(state.dump()));
}

} // namespace

Thumbnails::Thumbnails(Document& document, QRhi::Implementation backend)
    : m_document(document), m_queue(backend, QThread::IdlePriority) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(400);
    connect(&m_pause, &QTimer::timeout, this, [this] {
        m_checkedNodes.clear();
        emit ready();
        startNext();
    });
    for (const auto signal :
         {&Document::lookChanged, &Document::cameraChanged, &Document::momentChanged, &Document::viewChanged}) {
        connect(&document, signal, &m_pause, qOverload<>(&QTimer::start));
    }
    connect(&document, &Document::lookChanged, this, [this] { m_look.reset(); });
    connect(&document, &Document::sceneChanged, this, [this] {
        m_subjectStamp.clear();
        // What waits is of the model before, and would keep it in memory.
        std::ranges::for_each(std::exchange(m_wanted, {}), [this](const Request& it) { m_versions.remove(it.slot); });
    });
    m_pause.start();
}

QString Thumbnails::subjectVersion() {
    const Scene& subject = *m_document.subject();
    if (m_subjectStamp.isEmpty()) {
        m_subjectStamp = stampOf(subject.files());
    }
    const Node& setup = m_document.look().setup;
    QStringList parts{subject.path, m_subjectStamp, subject.options.scene, subject.options.materialVariant};
    parts << subject.options.relinks.keys() << subject.options.relinks.values();
    for (const char* port : tileSetupPorts) {
        parts << QString::fromStdString(valueToJson(*setup.type->input(port), setup.value(port), {}).dump());
    }
    return shortHash(parts);
}

QImage Thumbnails::ofPreset(const Preset& preset) {
    const QString slot = "preset " + preset.path + preset.name;
    const auto subject = isOfSurface(preset.contents) ? previewBall() : m_document.subject();
    // The program's own tile stands in until there is one of the subject.
    if (preset.isBuiltIn() && !m_pictures.contains(slot)) {
        m_pictures[slot] = QImage(":/resources/tiles/" + builtInTileName(preset));
    }
    const bool isAsBuiltIn =
        preset.isBuiltIn() && subject && subject->path.isEmpty() && subject->adjustment == glm::mat4(1);
    if (!subject || (isAsBuiltIn && !m_versions.contains(slot))) {
        return m_pictures.value(slot);
    }
    const QString model = isOfSurface(preset.contents) ? QString() : subjectVersion();
    const QString version = stampOf({preset.path}) + model + ownCodeIn(preset.contents);
    if (m_versions.contains(slot) && m_versions[slot] == version) {
        return m_pictures.value(slot);
    }
    const QString key =
        fingerprint(printLook(preset.contents, {}) +
                    QString(model + ownCodeIn(preset.contents) + QCoreApplication::applicationVersion()).toUtf8());
    const auto job = [contents = preset.contents, subject, setup = m_document.look().setup] {
        return tileJob(contents, subject, setup);
    };
    return get(
        version,
        {slot, job, QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/thumbnails/" + key + ".png"});
}

QImage Thumbnails::ofSnapshot(const Snapshot& snapshot) {
    RenderJob job{
        m_document.posedLook(), m_document.scene(), m_document.camera(), {.size = {tileSide, tileSide}, .samples = 4}};
    applyPreset(job.look, *snapshot.look, {});
    fitToOwnNodes(job.look);
    return get(QString::asprintf("%p %p", static_cast<const void*>(snapshot.look.get()),
                                 static_cast<const void*>(job.scene.get())),
               {"snapshot " + snapshot.name, [job] { return job; }});
}

QImage Thumbnails::ofNode(const Node& node) {
    const QString slot = "node " + node.id;
    if (m_pause.isActive() || m_checkedNodes.contains(node.id) || !m_document.look().find(node.id)) {
        return m_pictures.value(slot);
    }
    m_checkedNodes << node.id;
    m_look = m_look ? m_look : std::make_shared<const Look>(m_document.look());
    const QString material = materialShowing(*m_look, node);
    if (!m_look->find(material)) {
        return {};
    }
    const auto job = [whole = m_look, material, view = node.isMaterial() ? "final" : node.id] {
        Look look = withOnlyMaterial(*whole, material);
        applyPreset(look, builtInPreset(LookKind::Rig, "single-sun"), {});
        const auto viewed = lookForView(look, view);
        RenderJob ball = ballJob(viewed.value_or(look), 96);
        ball.still.transparent = true;
        // One that has nothing to show fails again, and gets no picture.
        ball.still.view = viewed ? "final" : view;
        return ball;
    };
    return get(versionOf(*m_look, node), {slot, job});
}

QImage Thumbnails::get(const QString& version, const Request& request) {
    if (!m_versions.contains(request.slot) || m_versions[request.slot] != version) {
        m_versions[request.slot] = version;
        std::erase_if(m_wanted, [&](const Request& it) { return it.slot == request.slot; });
        if (QImage kept; QFile::exists(request.file) && kept.load(request.file)) {
            return m_pictures[request.slot] = kept;
        }
        // What belongs to the open look comes before the library.
        m_wanted.insert(request.file.isEmpty() ? m_wanted.begin() : m_wanted.end(), request);
        startNext();
    }
    return m_pictures.value(request.slot);
}

void Thumbnails::startNext() {
    if (m_queue.isBusy() || m_pause.isActive() || m_wanted.empty()) {
        return;
    }
    const Request request = m_wanted.front();
    m_wanted.erase(m_wanted.begin());
    const auto work = [request](StillRenderer& renderer) {
        const RenderJob job = request.job();
        auto picture =
            renderer.prepare(job.look, job.scene, job.still).and_then([&] { return renderer.picture(job.camera); });
        if (picture && !request.file.isEmpty()) {
            // A cache that cannot be written only costs time.
            std::ignore = writeAtomically(request.file, encodePng(*picture));
        }
        return picture;
    };
    m_queue.run(work, [this, slot = request.slot](const Result<QImage>& picture) {
        m_pictures[slot] = picture.value_or(QImage());
        emit ready();
        startNext();
    });
}

} // namespace celsmith
