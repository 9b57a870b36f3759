#pragma once

#include "render/output/still.h"
#include "tests/support/scenes.h"

namespace celsmith {

/// A look on a scene, seen by a camera: by default `basic` from the front, at one sample, over pure green.
class Shot {
public:
    explicit Shot(std::shared_ptr<const Scene> scene, const QString& lookName = "basic");
    explicit Shot(const Piece& piece, const QString& lookName = "basic") : Shot(sceneOf({piece}), lookName) {}

    /// `NODE.PARAM=VALUE`, any number of them, separated by spaces.
    Shot& set(const QString& settings);
    /// Adds a node whose id is `id`, or else its type.
    Shot& add(const QString& type, const QString& id = {});
    /// From `NODE.OUTPUT` to `NODE.INPUT`.
    Shot& wire(const QString& from, const QString& to);
    Shot& addLight(const QString& type, const QString& id) { return add(type, id).wire(id + ".light", "rig.lights"); }

    /// Adds a screen node at its usual place in the chain.
    Shot& chain(const QString& type);

    Shot& withoutLines();
    /// Stands a model file, or the sample, in the shot, and reads all that the look now names.
    Shot& addModel(const QString& path, glm::dvec3 position, const QString& clip = {});
    Shot& assemble();

    QImage render(QRhi::Implementation backend = bestBackend()) const;
    /// The pixel in the middle, as `#rrggbb`.
    QString middle() const;
    /// The pixel at which a point of the world is seen, as `#rrggbb`.
    QString colorAt(glm::vec3 point) const { return render().pixelColor(pixelOf(point)).name(); }
    /// The pixel at which a point of the world is seen.
    QPoint pixelOf(glm::vec3 point) const;

    Look look;
    std::shared_ptr<const Scene> scene;
    Camera camera{.orthoHeight = 2.7};
    StillOptions options{.size = {270, 270}, .samples = 1};
};

/// The model, or the sample, filling a picture of that size from a little to one side.
Shot framedShot(const QString& model, const QString& lookName, QSize size);

inline constexpr QRgb backdrop = 0xff00ff00;

/// The one that shots use.
StillRenderer& testRenderer(QRhi::Implementation backend = bestBackend());
/// A buffer of the last shot, in 32-bit floats.
QImage lastBuffer(const QString& name);
void closeDevices();

} // namespace celsmith
