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
    struct Baked {
        Sides sides;
        std::shared_ptr<const BakedScene> light; ///< For the probe; null unless it is wanted.
    };

    LookBaker(Document& document, QRhi::Implementation backend);

    const Baked& baked() const { return m_baked; }
    bool isBusy() const { return m_baking.isBusy(); }
    int bakeCount() const { return m_shaders.bakeCount(); }

signals:
    void finished();

private:
    void request();

    Document& m_document;
    ImageCache m_images;
    ShaderCache m_shaders;
    RenderQueue m_rehearsals;
    Baked m_baked;
    int m_imageVersion = 0;
    int m_bakedImageVersion = 0;
    LatestTask m_baking; ///< Last, so that it has finished before the caches go.
};

} // namespace celsmith
