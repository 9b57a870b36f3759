#include "ui/viewport/viewport.h"

#include "ui/controls/theme.h"
#include "ui/viewport/brush_tool.h"
#include "ui/viewport/handles.h"

#include <QElapsedTimer>
#include <QMouseEvent>

namespace celsmith {
namespace {

QRhiWidget::Api apiOf(QRhi::Implementation backend) {
    switch (backend) {
    case QRhi::OpenGLES2:
        return QRhiWidget::Api::OpenGL;
    case QRhi::Metal:
        return QRhiWidget::Api::Metal;
    case QRhi::D3D11:
        return QRhiWidget::Api::Direct3D11;
    default:
        return QRhiWidget::Api::Vulkan;
    }
}

} // namespace

Viewport::Viewport(Document& document, QRhi::Implementation backend)
    : m_document(document), m_baker(document, backend), m_navigation(new Navigation(document, this)),
      m_divider(new Divider(document.compare(), this)), m_engine(new EnginePicture(*m_divider, this)),
      m_surfaceTools(new SurfaceTools(document, this)),
      m_captions(new Captions(document, *m_navigation, *m_engine, this)) {
    setApi(apiOf(backend));
    setAccessibleName(tr("Viewport"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(240, 160);

    new Handles(document, *m_navigation, this);
    m_brushTool = new BrushTool(document, this);
    connect(&document.brush(), &Brush::changed, this, &Viewport::showCursor);
    connect(&document.picker(), &Picker::changed, this, &Viewport::showCursor);
    connect(m_navigation, &Navigation::toolChanged, this, &Viewport::showCursor);
    setContextMenuPolicy(Qt::PreventContextMenu);
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, &Viewport::refine);
    connect(m_navigation, &Navigation::clicked, m_surfaceTools, &SurfaceTools::click);
    connect(&document.compare(), &Compare::changed, this, &Viewport::invalidate);
    connect(&document.compare(), &Compare::changed, m_engine, &QWidget::hide);
    connect(&document.picker(), &Picker::changed, this, qOverload<>(&QWidget::setFocus));
    connect(m_divider, &Divider::moved, this, &Viewport::invalidate);
    connect(&m_baker, &LookBaker::finished, this, [this] {
        // What the device refused may be gone from the new look.
        if (m_resources && !m_resources->gpu.status()) {
            releaseResources();
        }
        invalidate();
    });
    connect(&m_baker, &LookBaker::lightFinished, this, [this] {
        // A picture that is still refining takes the probe by itself.
        if (m_isRefined) {
            invalidate();
        }
    });
    connect(&document, &Document::cameraChanged, this, &Viewport::invalidate);
    for (const auto signal : {&Document::lookChanged, &Document::cameraChanged, &Document::momentChanged}) {
        connect(&document, signal, m_engine, &QWidget::hide);
    }
    connect(this, &QRhiWidget::renderFailed, this,
            [this] { fail(tr("The viewport cannot use this graphics device. Try another --backend.")); });
}

void Viewport::showCursor() {
    setCursor(m_document.picker().isAsking() ? QCursor(Qt::CrossCursor)
              : m_document.brush().settings().isOn
                  ? m_brushTool->ringCursor()
                  : QCursor(m_navigation->movesLights() ? Qt::SizeAllCursor : Qt::ArrowCursor));
}

void Viewport::fail(const QString& reason) {
    m_hasFailed = true;
    emit failed(reason);
}

Split Viewport::split() const {
    return m_document.compare().isFlipped() ? Split{Split::Across, 1}
                                            : Split{m_document.compare().mode(), m_divider->place()};
}

void Viewport::setShowsSteps(bool shows) {
    m_showsSteps = shows;
    m_captions->showSteps({});
    releaseResources();
    invalidate();
}

void Viewport::showEnginePicture(const QImage& picture, const QString& label) {
    m_document.compare().setMode(Split::Across);
    m_engine->present(picture, label);
}

bool Viewport::isSettled() const {
    return m_isRefined && !m_baker.isBusy();
}

void Viewport::invalidate() {
    m_isRefined = false;
    update();
}

void Viewport::refine() {
    m_slowFrames = 0;
    if (std::exchange(m_resolution, 1) < 1) {
        setFixedColorBufferSize({});
    }
    update();
}

void Viewport::keepPace(double milliseconds) {
    constexpr double longestFrame = 1000.0 / 30;
    constexpr double lowest = 0.4;
    // One slow frame may only have built a pipeline, or new buffers.
    m_slowFrames = milliseconds > longestFrame ? m_slowFrames + 1 : 0;
    if (m_lowersResolution && m_slowFrames >= 2 && m_resolution > lowest) {
        m_slowFrames = 0;
        m_resolution = std::max(m_resolution * std::min(std::sqrt(longestFrame / milliseconds), 0.8), lowest);
        setFixedColorBufferSize(size() * devicePixelRatio() * m_resolution);
    }
}

void Viewport::initialize(QRhiCommandBuffer*) {
    if (!m_resources || &m_resources->gpu.rhi() != rhi()) {
        m_resources = std::make_unique<Resources>(*rhi());
    }
}

void Viewport::releaseResources() {
    m_resources.reset();
}

void Viewport::render(QRhiCommandBuffer* commands) {
    ++m_frames;
    const Sides& sides = m_baker.sides();
    if (!sides.after) {
        commands->beginPass(renderTarget(), theme::canvas, {1, 0});
        commands->endPass();
        return;
    }
    initialize(commands);
    auto& [gpu, shown, light] = *m_resources;
    gpu.setTimesSteps(m_showsSteps);
    shown.aim(sides, m_document.camera(), Crop::of(renderTarget()->pixelSize()), split());
    m_startedPicture = shown.sampleCount() == 0;
    shown.addSample(*commands, restingSamples, true, true);
    shown.display(*commands, *renderTarget(), {.smoothEdges = true, .bottomRowFirst = rhi()->isYUpInFramebuffer()});
    if (m_startedPicture) {
        // This frame is timed.
        gpu.wait(*commands, colorTexture());
    }
    m_isRefined = shown.sampleCount() >= restingSamples;
    m_steps = gpu.takeSteps();
    for (const QString& name : m_steps | std::views::keys) {
        ++m_stepCounts[name];
    }
    if (m_baker.light() && m_resolution == 1 && (shown.sampleCount() == 2 || m_isRefined)) {
        takeProbe(*commands);
    }
    if (const auto status = gpu.status(); !status) {
        return fail(status.error().message);
    }
    if (std::exchange(m_hasFailed, false)) {
        emit recovered();
    }
    if (!m_isRefined) {
        // The pause before refining leaves a drag all the time that there is.
        const int pauseAfterChange = m_document.isInGesture() ? 300 : 120;
        m_rest.start(m_startedPicture ? pauseAfterChange : 0);
    }
}

void Viewport::takeProbe(QRhiCommandBuffer& commands) {
    Gpu& gpu = m_resources->gpu;
    ProgressiveView& light = m_resources->light;
    light.aim(m_baker.light(), m_document.camera(), Crop::of(renderTarget()->pixelSize()));
    if (light.sampleCount() == 0) {
        light.addSample(commands, 1);
        gpu.uploads().readBackTexture({light.buffer("light")}, &m_light);
    }
    gpu.uploads().readBackTexture({colorTexture()}, &m_colors);
    gpu.submitUploads(commands);
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    m_document.probe().want();
    emit hovered({event->position().x() / width(), event->position().y() / height()});
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Cancel)) {
        const bool hasTool =
            m_document.picker().isAsking() || m_document.brush().settings().isOn || m_navigation->movesLights();
        if (!hasTool && !m_document.canvas().isEmpty()) {
            m_document.leaveCanvas();
        }
        m_document.picker().cancel();
        m_document.brush().setOn(false);
        m_navigation->setMovesLights(false);
    } else {
        QRhiWidget::keyPressEvent(event);
    }
}

void Viewport::leaveEvent(QEvent*) {
    emit hovered({-1, -1});
}

void Viewport::paintEvent(QPaintEvent* event) {
    QElapsedTimer timer;
    timer.start();
    QRhiWidget::paintEvent(event);
    // A window that got no device draws no frame, though `grabFramebuffer` may have left readbacks from one of its own.
    if (!rhi()) {
        return;
    }
    // The widget's frame has finished by now, and its readbacks with it.
    if (!m_light.data.isEmpty()) {
        m_document.probe().setLight(imageOf(std::exchange(m_light, {})));
    }
    if (!m_colors.data.isEmpty()) {
        const QImage colors = imageOf(std::exchange(m_colors, {}));
        m_document.probe().setColors(
            colors.transformed(QTransform::fromScale(1, rhi()->isYUpInFramebuffer() ? -1 : 1)));
    }
    if (std::exchange(m_startedPicture, false)) {
        const double milliseconds = double(timer.nsecsElapsed()) / 1e6;
        // Neither may change a widget while one is being painted.
        QTimer::singleShot(0, this, [this, milliseconds, steps = m_steps] {
            keepPace(milliseconds);
            if (m_showsSteps) {
                m_captions->showSteps(steps);
            }
        });
        emit frameTimed(milliseconds);
    }
}

void Viewport::resizeEvent(QResizeEvent* event) {
    QRhiWidget::resizeEvent(event);
    m_divider->followViewport();
    m_captions->refresh();
    refine();
    m_engine->hide();
    invalidate();
}

} // namespace celsmith
