#pragma once

#include "render/baked_stage.h"
#include "ui/background_job.h"
#include "ui/document.h"

namespace celsmith {

/// Follows the document, baking off the UI thread. The last good result stays until a new one is ready.
class LookBaker : public QObject {
    Q_OBJECT

public:
    struct Sides {
        std::shared_ptr<const BakedStage> after;
        std::shared_ptr<const BakedStage> before; ///< Null unless asked for.
        std::shared_ptr<const BakedStage> light;  ///< For the readings; null unless they are wanted.
    };

    LookBaker(Document& document, QRhi::Implementation backend);

    void setWantsBefore(bool wanted);
    const Sides& sides() const { return m_sides; }
    /// Why the picture may not be what the look means, a line each.
    const QStringList& problems() const { return m_problems; }
    bool isBusy() const { return m_job.isBusy(); }
    int bakeCount() const { return m_shaders.bakeCount(); }

signals:
    void finished();

private:
    void request();

    Document& m_document;
    ImageCache m_images;
    ShaderCache m_shaders;
    bool m_wantsBefore = false;
    Sides m_sides;
    QStringList m_problems;
    BackgroundJob m_job; ///< Last, so that it has finished before the caches go.
};

} // namespace celsmith
