#include "ui/viewport/look_baker.h"

#include "core/look/views.h"
#include "core/scene/triangle_tree.h"

#include <QThreadPool>

namespace celsmith {
namespace {

/// Builds the trees of large meshes, so that the first click does not wait for them.
void prepareForPicking(const CompiledScene& compiled) {
    constexpr size_t fewestCorners = 60'000;
    for (const Draw& draw : compiled.draws()) {
        if (draw.instance.mesh->indices.size() >= fewestCorners) {
            QThreadPool::globalInstance()->start([scene = std::weak_ptr(compiled.scene), instance = draw.instance] {
                if (const auto open = scene.lock()) {
                    TriangleTree::of(*open, instance);
                }
            });
        }
    }
}

} // namespace

LookBaker::LookBaker(Document& document, QRhi::Implementation backend)
    : m_document(document), m_shaders(backend), m_lightShaders(backend),
      m_rehearsals(backend, QThread::NormalPriority) {
    connect(&document, &Document::lookChanged, this, &LookBaker::request);
    connect(&document, &Document::momentChanged, this, &LookBaker::request);
    connect(&document, &Document::viewChanged, this, &LookBaker::request);
    connect(&document.probe(), &Probe::wanted, this, &LookBaker::request);
    connect(&document.compare(), &Compare::changed, this, &LookBaker::request);
    connect(&document, &Document::imagesChanged, this, [this] {
        ++m_imageVersion;
        request();
    });
    request();
}

void LookBaker::request() {
    if (!m_document.scene()) {
        return;
    }
    const Compare& compare = m_document.compare();
    const Look live = m_document.previewedLook();
    const bool wantsBefore = compare.isOn() || compare.isFlipped();
    const bool afterIsLive = !compare.isOn() || compare.side(Compare::After).source == Compare::Side::Live;
    const Look after = afterIsLive ? live : compare.lookOf(Compare::After, live);
    const bool hasSameImages = m_imageVersion == m_bakedImageVersion;
    const auto work = [this, after,
                       before = wantsBefore ? std::optional(compare.lookOf(Compare::Before, live)) : std::nullopt,
                       scene = m_document.scene(), view = m_document.view(),
                       last = hasSameImages ? m_sides : Sides()]() -> Result<Sides> {
        const int bakes = m_shaders.bakeCount();
        const auto first = bake(after, scene, view, last.after, m_shaders);
        const auto second = before ? bake(*before, scene, "final", last.before, m_shaders) : nullptr;
        if (!first || !second) {
            return failure(second ? first.error() : second.error());
        }
        Sides sides{*first, *second};
        if (last.after && m_shaders.bakeCount() > bakes) {
            rehearse(sides);
        }
        return sides;
    };
    const bool startsAtOnce = !m_baking.isBusy();
    m_baking.request(work, [this, after, hasSameImages, imageVersion = m_imageVersion](const Result<Sides>& sides) {
        m_bakedImageVersion = imageVersion;
        if (sides && m_document.probe().isWanted()) {
            requestLight(after, sides->after->compiled.scene, hasSameImages);
        } else if (sides) {
            m_light.reset();
        }
        adopt(sides);
    });
    // A changed value is ready this soon. The window then repaints once, and not first for its controls alone.
    m_baking.wait(QDeadlineTimer(startsAtOnce ? 5 : 0, Qt::PreciseTimer));
}

void LookBaker::requestLight(const Look& look, const std::shared_ptr<const Scene>& scene, bool hasSameImages) {
    if (!hasSameImages) {
        m_light.reset();
    }
    const auto work = [this, look, scene, last = m_light] {
        const int bakes = m_lightShaders.bakeCount();
        SharedBake baked = bake(look, scene, "light", last, m_lightShaders).value_or(nullptr);
        if (baked && m_lightShaders.bakeCount() > bakes) {
            rehearse({baked});
        }
        return baked;
    };
    m_bakingLight.request(work, [this](const SharedBake& baked) {
        m_light = baked;
        emit lightFinished();
    });
}

Result<SharedBake> LookBaker::bake(const Look& look, const std::shared_ptr<const Scene>& scene, const QString& view,
                                   const SharedBake& known, ShaderCache& shaders) {
    const Look wanted = withoutLooseNodes(lookForView(look, view).value_or(look));
    const QString buffer = bufferViews().contains(view) ? view : "final";
    return known && known->compiled.scene == scene && known->compiled.view == buffer
               ? rebakeLook(known, wanted, m_images, shaders)
               : bakeLook(wanted, scene, m_images, shaders, buffer);
}

/// Otherwise the driver would compile in the viewport's next frame. If this fails, it still can.
void LookBaker::rehearse(const Sides& sides) {
    std::ignore = m_rehearsals.runAndWait([&](StillRenderer& renderer) { return renderer.rehearse(sides); });
}

void LookBaker::adopt(const Result<Sides>& sides) {
    if (sides && (!m_sides.after || sides->after->plan != m_sides.after->plan)) {
        prepareForPicking(sides->after->compiled);
    }
    m_sides = sides.value_or(m_sides);
    const SharedBake& shown = m_sides.after;
    m_document.picker().setShown(shown ? std::shared_ptr<const CompiledScene>(shown, &shown->compiled) : nullptr);
    QList<Error> problems = sides ? shown->compiled.plan->problems : QList{sides.error()};
    if (sides && sides->before) {
        std::ranges::copy_if(
            sides->before->compiled.plan->problems, std::back_inserter(problems),
            [&](const Error& it) { return it.kind == Error::Kind::MissingImage && !problems.contains(it); });
    }
    if (m_document.isPreviewing()) {
        // A preview may cover a painted material, and the look itself has lost nothing by that.
        problems.removeIf([this](const Error& it) {
            return it.kind == Error::Kind::ModelDiffers && !m_document.problems().contains(it);
        });
    }
    m_document.setProblems(problems);
    emit finished();
}

} // namespace celsmith
