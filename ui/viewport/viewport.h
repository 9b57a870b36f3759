#pragma once

#include "render/view/progressive_view.h"
#include "ui/viewport/captions.h"
#include "ui/viewport/divider.h"
#include "ui/viewport/engine_picture.h"
#include "ui/viewport/look_baker.h"
#include "ui/viewport/navigation.h"
#include "ui/viewport/surface_tools.h"

#include <QRhiWidget>
#include <QTimer>

namespace celsmith {

class BrushTool;

/// Shows the look. One sample while anything changes; at rest it refines the picture, and then stops rendering.
class Viewport : public QRhiWidget {
    Q_OBJECT

public:
    Viewport(Document& document, QRhi::Implementation backend);

    Split split() const;
    /// Shows the time of each pass, which makes frames slower.
    void setShowsSteps(bool shows);
    /// Where a frame takes longer than a thirtieth of a second.
    void setLowersResolution(bool lowers) { m_lowersResolution = lowers; }
    /// In place of Before, until the look or the camera changes.
    void showEnginePicture(const QImage& picture, const QString& label);
    LookBaker& baker() { return m_baker; }
    Navigation& navigation() { return *m_navigation; }
    SurfaceTools& surfaceTools() { return *m_surfaceTools; }
    /// Whether the picture is the finished one for the document as it stands.
    bool isSettled() const;
    int framesRendered() const { return m_frames; }
    /// How often a step such as `Surfaces` has run.
    int stepCount(const QString& name) const { return m_stepCounts.value(name); }

signals:
    /// How long the first sample of a new picture took.
    void frameTimed(double milliseconds);
    /// As fractions of the picture; negative once the pointer has left.
    void hovered(QPointF place);
    void failed(const QString& reason);
    /// It has drawn a frame since it failed.
    void recovered();

protected:
    void initialize(QRhiCommandBuffer* commands) override;
    void render(QRhiCommandBuffer* commands) override;
    void releaseResources() override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Resources {
        explicit Resources(QRhi& rhi) : gpu(rhi), shown(gpu), light(gpu) {}
        Gpu gpu;
        Comparison shown;
        ProgressiveView light;
    };

    void showCursor();
    void fail(const QString& reason);
    void invalidate();
    void refine();
    void keepPace(double milliseconds);
    void takeProbe(QRhiCommandBuffer& commands);

    Document& m_document;
    LookBaker m_baker;
    Navigation* m_navigation;
    Divider* m_divider;
    EnginePicture* m_engine;
    SurfaceTools* m_surfaceTools;
    Captions* m_captions;
    BrushTool* m_brushTool = nullptr;
    std::unique_ptr<Resources> m_resources;
    QRhiReadbackResult m_colors;
    QRhiReadbackResult m_light;
    QTimer m_rest;
    bool m_hasFailed = false;
    bool m_isRefined = false;
    bool m_startedPicture = false;
    int m_frames = 0;
    StepTimes m_steps;
    QHash<QString, int> m_stepCounts;
    bool m_showsSteps = false;
    bool m_lowersResolution = true;
    double m_resolution = 1;
    int m_slowFrames = 0;
};

} // namespace celsmith
