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
    : m_document(document), m_shaders(backend), m_rehearsals(backend, QThread::NormalPriority) {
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
    const auto work = [this, after = afterIsLive ? live : compare.lookOf(Compare::After, live),
                       before = wantsBefore ? std::optional(compare.lookOf(Compare::Before, live)) : std::nullopt,
                       scene = m_document.scene(), wantsLight = m_document.probe().isWanted(), view = m_document.view(),
                       last = m_imageVersion == m_bakedImageVersion ? m_baked : Baked()] {
        std::optional<Error> error;
        const int bakes = m_shaders.bakeCount();
        // A side that is the same as before keeps its object, and so its refined picture.
        const auto bake = [&](const Look& side, const QString& shown, const SharedBake& known) {
            const Look wanted = withoutLooseNodes(lookForView(side, shown).value_or(side));
            const QString buffer = bufferViews().contains(shown) ? shown : "final";
            const auto baked = known && known->compiled.scene == scene && known->compiled.view == buffer
                                   ? rebakeLook(known, wanted, m_images, m_shaders)
                                   : bakeLook(wanted, scene, m_images, m_shaders, buffer);
            error = baked ? error : baked.error();
            return baked.value_or(nullptr);
        };
        const Sides sides{bake(after, view, last.sides.after),
                          before ? bake(*before, "final", last.sides.before) : nullptr};
        if (!error && last.sides.after && m_shaders.bakeCount() > bakes) {
            // Otherwise the driver would compile in the viewport's next frame. If this fails, it still can.
            std::ignore = m_rehearsals.runAndWait([&](StillRenderer& renderer) { return renderer.rehearse(sides); });
        }
        const Baked baked{sides, wantsLight ? bake(after, "light", last.light) : nullptr};
        return error ? failure(*error) : Result<Baked>(baked);
    };
    const bool startsAtOnce = !m_baking.isBusy();
    m_baking.request(work, [this, imageVersion = m_imageVersion](const Result<Baked>& baked) {
        if (baked && (!m_baked.sides.after || baked->sides.after->plan != m_baked.sides.after->plan)) {
            prepareForPicking(baked->sides.after->compiled);
        }
        m_baked = baked.value_or(m_baked);
        m_bakedImageVersion = imageVersion;
        const SharedBake& shown = m_baked.sides.after;
        m_document.picker().setShown(shown ? std::shared_ptr<const CompiledScene>(shown, &shown->compiled) : nullptr);
        QList<Error> problems = baked ? shown->compiled.plan->problems : QList{baked.error()};
        if (baked && baked->sides.before) {
            std::ranges::copy_if(
                baked->sides.before->compiled.plan->problems, std::back_inserter(problems),
                [&](const Error& it) { return it.kind == Error::Kind::MissingImage && !problems.contains(it); });
        }
        m_document.setProblems(problems);
        emit finished();
    });
    // A changed value is ready this soon. The window then repaints once, and not first for its controls alone.
    m_baking.wait(QDeadlineTimer(startsAtOnce ? 5 : 0, Qt::PreciseTimer));
}

} // namespace celsmith
