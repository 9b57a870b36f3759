#include "ui/viewport/look_baker.h"

#include "core/look/views.h"

namespace celsmith {
namespace {

/// The look less what has no bearing on the picture: canvas positions, and nodes that do not reach the output.
Look essence(Look look) {
    const QStringList upstream = look.upstream(look.root()->id);
    const QSet<QString> wired(upstream.begin(), upstream.end());
    std::erase_if(look.nodes,
                  [&](const Node& node) { return !wired.contains(node.material.isEmpty() ? node.id : node.material); });
    std::erase_if(look.wires, [&](const Wire& wire) { return !look.find(wire.to.node); });
    for (Node& node : look.nodes) {
        node.position = {};
    }
    look.frames.clear();
    look.snapshots.clear();
    look.bookmarks.clear();
    return look;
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
        QString error;
        const int bakes = m_shaders.bakeCount();
        // A side that is the same as before keeps its object, and so its refined picture.
        const auto bake = [&](const Look& side, const QString& shown, const std::shared_ptr<const BakedScene>& known) {
            const Look wanted = essence(lookForView(side, shown).value_or(side));
            const QString buffer = bufferViews().contains(shown) ? shown : "final";
            if (known && known->compiled.scene == scene && known->compiled.look == wanted &&
                known->compiled.view == buffer) {
                return known;
            }
            const auto baked = bakeLook(wanted, scene, m_images, m_shaders, buffer);
            error = baked ? error : baked.error();
            return baked.value_or(nullptr);
        };
        const Sides sides{bake(after, view, last.sides.after),
                          before ? bake(*before, "final", last.sides.before) : nullptr};
        if (error.isEmpty() && last.sides.after && m_shaders.bakeCount() > bakes) {
            // Otherwise the driver would compile in the viewport's next frame. If this fails, it still can.
            std::ignore = m_rehearsals.runAndWait([&](StillRenderer& renderer) { return renderer.rehearse(sides); });
        }
        const Baked baked{sides, wantsLight ? bake(after, "light", last.light) : nullptr};
        return error.isEmpty() ? Result<Baked>(baked) : failure(error);
    };
    const bool startsAtOnce = !m_baking.isBusy();
    m_baking.request(work, [this, imageVersion = m_imageVersion](const Result<Baked>& baked) {
        m_baked = baked.value_or(m_baked);
        m_bakedImageVersion = imageVersion;
        QStringList problems = baked
                                   ? baked->sides.after->compiled.missingImages + baked->sides.after->compiled.warnings
                                   : QStringList(baked.error());
        problems += baked && baked->sides.before ? baked->sides.before->compiled.missingImages : QStringList();
        problems.removeDuplicates();
        m_document.setProblems(problems);
        emit finished();
    });
    // A changed value is ready this soon. The window then repaints once, and not first for its controls alone.
    m_baking.wait(QDeadlineTimer(startsAtOnce ? 5 : 0, Qt::PreciseTimer));
}

} // namespace celsmith
