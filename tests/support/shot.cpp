#include "tests/support/shot.h"

#include "core/import/import.h"
#include "core/look/edit/editing.h"
#include "core/look/edit/setting.h"
#include "core/look/presets/imported_look.h"
#include "core/look/presets/library.h"
#include "core/shot/assembly.h"
#include "core/shot/model_setup.h"
#include "core/shot/staging.h"
#include "tests/support/test.h"

namespace celsmith {
namespace {

struct OpenDevice {
    std::unique_ptr<Device> device;
    std::unique_ptr<StillRenderer> renderer;
};

std::map<QRhi::Implementation, OpenDevice>& openDevices() {
    static std::map<QRhi::Implementation, OpenDevice> devices;
    return devices;
}

} // namespace

StillRenderer& testRenderer(QRhi::Implementation backend) {
    OpenDevice& open = openDevices()[backend];
    if (!open.device) {
        open.device = must(Device::open(backend));
        open.renderer = std::make_unique<StillRenderer>(*open.device);
    }
    return *open.renderer;
}

QImage lastBuffer(const QString& name) {
    return must(testRenderer().readBuffer(name)).convertToFormat(QImage::Format_RGBA32FPx4);
}

Shot& Shot::addModel(const QString& path, glm::dvec3 position, const QString& clip) {
    ModelSetup& model = *look.findModel(must(celsmith::addModel(look, {.model = path, .clip = clip})));
    setPosition(model, position);
    return assemble();
}

Shot& Shot::assemble() {
    scene = must(loadShot(look, must(importModel(scene->path))));
    return *this;
}

Shot framedShot(const QString& model, const QString& lookName, QSize size) {
    static QMap<QString, std::shared_ptr<const Scene>> scenes;
    auto& scene = scenes[model];
    scene = scene ? scene : must(importModel(model));
    Shot shot(scene, lookName);
    shot.options.size = size;
    shot.camera = {.eye = {2, 1, 5}};
    frameShown(shot.camera, shot.look, *shot.scene, double(size.width()) / size.height());
    return shot;
}

void closeDevices() {
    openDevices().clear();
}

Shot::Shot(std::shared_ptr<const Scene> scene, const QString& lookName)
    : look(lookName == importedLookName ? importedLook(*scene) : must(findLook(lookName))), scene(std::move(scene)) {
    setBackground(look, {0, 255, 0});
}

Shot& Shot::set(const QString& settings) {
    for (const QString& setting : settings.split(' ', Qt::SkipEmptyParts)) {
        must(applySetting(look, setting));
    }
    return *this;
}

Shot& Shot::add(const QString& type, const QString& id) {
    const QString material = nodeType(type).inMaterial ? look.materials().front()->id : QString();
    must(renameNode(look, addNode(look, type, material), id.isEmpty() ? type : id));
    return *this;
}

Shot& Shot::wire(const QString& from, const QString& to) {
    must(connect(look, {Socket::named(from), Socket::named(to)}));
    return *this;
}

Shot& Shot::chain(const QString& type) {
    insertIntoChain(add(type).look, type);
    return *this;
}

Shot& Shot::withoutLines() {
    for (Node& node : look.nodes) {
        node.bypassed |= node.gives(PortType::Hull) || node.type->functions.contains("depth");
    }
    return *this;
}

QImage Shot::render(QRhi::Implementation backend) const {
    StillRenderer& renderer = testRenderer(backend);
    must(renderer.prepare(look, scene, options));
    must(renderer.render(camera));
    return must(renderer.read()).convertToFormat(QImage::Format_ARGB32);
}

QString Shot::middle() const {
    return render().pixelColor(options.size.width() / 2, options.size.height() / 2).name();
}

QPoint Shot::pixelOf(glm::vec3 point) const {
    const glm::vec2 size(options.size.width(), options.size.height());
    const glm::vec4 clip =
        camera.projection(size.x / size.y, scene->bounds) * glm::inverse(camera.toWorld()) * glm::vec4(point, 1);
    const glm::vec2 pixel = (glm::vec2(clip.x, -clip.y) / clip.w + 1.0f) * 0.5f * size;
    return {int(pixel.x), int(pixel.y)};
}

} // namespace celsmith
