#include "ui/viewport/viewport.h"

#include "ui/theme.h"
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
      m_divider(new Divider(this)), m_engine(new EnginePicture(*m_divider, this)) {
    setApi(apiOf(backend));
    setAccessibleName(tr("Viewport"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(240, 160);
    m_divider->hide();
    new Handles(document, this);
    setContextMenuPolicy(Qt::PreventContextMenu);
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    connect(m_divider, &Divider::moved, this, &Viewport::invalidate);
    connect(&m_baker, &LookBaker::finished, this, &Viewport::invalidate);
    connect(&document, &Document::cameraChanged, this, &Viewport::invalidate);
    for (const auto signal : {&Document::lookChanged, &Document::cameraChanged, &Document::momentChanged}) {
        connect(&document, signal, m_engine, &QWidget::hide);
    }
    connect(this, &QRhiWidget::renderFailed, this,
            [this] { emit failed(tr("The viewport cannot use this graphics device. Try another --backend.")); });
}

void Viewport::setSplit(bool split) {
    m_divider->setVisible(split);
    m_engine->setVisible(split && m_engine->isVisible());
    m_baker.setWantsBefore(split);
}

void Viewport::showEnginePicture(const QImage& picture, const QString& label) {
    m_engine->present(picture, label);
}

bool Viewport::isSettled() const {
    return m_isRefined && !m_baker.isBusy();
}

void Viewport::invalidate() {
    m_isRefined = false;
    update();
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
    const LookBaker::Sides& sides = m_baker.sides();
    if (!sides.after) {
        commands->beginPass(renderTarget(), theme::canvas, {1, 0});
        commands->endPass();
        return;
    }
    auto& [gpu, after, before, light] = *m_resources;
    std::vector<Picture*> pictures{&after};
    after.aim(sides.after, m_document.camera(), renderTarget()->pixelSize());
    if (sides.before) {
        before.aim(sides.before, m_document.camera(), renderTarget()->pixelSize());
        pictures.push_back(&before);
    }
    // While one side is in motion, the other does not spend time on refining.
    const int fewest = std::ranges::min(pictures, {}, &Picture::sampleCount)->sampleCount();
    for (Picture* picture : pictures) {
        if (picture->sampleCount() == fewest && fewest < restingSamples) {
            picture->addSample(*commands, restingSamples);
        }
    }
    displayPictures(*commands, *renderTarget(), gpu, after, sides.before ? &before : nullptr, m_divider->place(),
                    {.smoothEdges = true, .bottomRowFirst = rhi()->isYUpInFramebuffer()});

    m_startedPicture = fewest == 0;
    m_isRefined = fewest + 1 >= restingSamples;
    if (sides.light && (fewest == 1 || m_isRefined)) {
        takeReadings(*commands);
    }
    if (const auto status = gpu.status(); !status) {
        emit failed(status.error());
    } else if (!m_isRefined) {
        // The pause before refining leaves a drag all the time that there is.
        constexpr int pauseAfterChange = 120;
        m_rest.start(m_startedPicture ? pauseAfterChange : 0);
    }
}

void Viewport::takeReadings(QRhiCommandBuffer& commands) {
    Gpu& gpu = m_resources->gpu;
    Picture& light = m_resources->light;
    light.aim(m_baker.sides().light, m_document.camera(), renderTarget()->pixelSize());
    if (light.sampleCount() == 0) {
        light.addSample(commands, 1);
        gpu.uploads().readBackTexture({light.buffer("light")}, &m_light);
    }
    gpu.uploads().readBackTexture({colorTexture()}, &m_colors);
    gpu.submitUploads(commands);
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    m_document.readings().want();
    emit hovered({event->position().x() / width(), event->position().y() / height()});
}

void Viewport::leaveEvent(QEvent*) {
    emit hovered({-1, -1});
}

void Viewport::paintEvent(QPaintEvent* event) {
    QElapsedTimer timer;
    timer.start();
    QRhiWidget::paintEvent(event);
    // The widget's frame has finished by now, and its readbacks with it.
    if (!m_light.data.isEmpty()) {
        m_document.readings().setLight(imageOf(std::exchange(m_light, {})));
    }
    if (!m_colors.data.isEmpty()) {
        const QImage colors = imageOf(std::exchange(m_colors, {}));
        m_document.readings().setColors(
            colors.transformed(QTransform::fromScale(1, rhi()->isYUpInFramebuffer() ? -1 : 1)));
    }
    if (std::exchange(m_startedPicture, false)) {
        emit frameTimed(double(timer.nsecsElapsed()) / 1e6);
    }
}

void Viewport::resizeEvent(QResizeEvent* event) {
    QRhiWidget::resizeEvent(event);
    m_divider->followViewport();
    m_engine->hide();
    invalidate();
}

} // namespace celsmith
