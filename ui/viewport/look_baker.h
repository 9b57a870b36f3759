#pragma once

#include "render/view/comparison.h"
#include "ui/document/document.h"
#include "ui/tasks/latest_task.h"
#include "ui/tasks/render_queue.h"

namespace celsmith {

/// Follows the document, baking off the UI thread. The last good result stays until a new one is ready.
class LookBaker : public QObject {
    Q_OBJECT

public:
    LookBaker(Document& document, QRhi::Implementation backend);

    const Sides& sides() const { return m_sides; }
    /// The After side's light, for the probe. Null unless it is wanted, and while it is being baked.
    SharedBake light() const { return m_bakingLight.isBusy() ? nullptr : m_light; }
    bool isBakingSides() const { return m_baking.isBusy(); }
    bool isBusy() const { return m_baking.isBusy() || m_bakingLight.isBusy(); }
    int bakeCount() const { return m_shaders.bakeCount(); }

signals:
    void finished();
    void lightFinished();

private:
    void request();
    /// It takes shaders of its own, for which the picture must not wait.
    void requestLight(const Look& look, const std::shared_ptr<const Scene>& scene, bool hasSameImages);
    /// What is the same as before keeps its object, and so its refined picture.
    Result<SharedBake> bake(const Look& look, const std::shared_ptr<const Scene>& scene, const QString& view,
                            const SharedBake& known, ShaderCache& shaders);
    void rehearse(const Sides& sides);
    void adopt(const Result<Sides>& sides);

    Document& m_document;
    ImageCache m_images;
    ShaderCache m_shaders;
    ShaderCache m_lightShaders;
    RenderQueue m_rehearsals;
    Sides m_sides;
    SharedBake m_light;
    int m_imageVersion = 0;
    int m_bakedImageVersion = 0;
    // Last, so that they have finished before the caches go.
    LatestTask m_baking;
    LatestTask m_bakingLight;
};

} // namespace celsmith
