#include "ui/viewport/look_baker.h"

#include "core/look/editing.h"
#include "core/look/parts.h"
#include "core/look/presets.h"
#include "core/look/views.h"

namespace celsmith {
namespace {

/// The look less what has no bearing on the picture: canvas positions, and nodes that do not reach the output.
Look essence(Look look) {
    const QStringList wired = look.upstream(look.root()->id);
    std::erase_if(look.nodes,
                  [&](const Node& node) { return !wired.contains(node.material.isEmpty() ? node.id : node.material); });
    std::erase_if(look.wires, [&](const Wire& wire) { return !look.find(wire.to.node); });
    for (Node& node : look.nodes) {
        node.position = {};
    }
    return look;
}

Look withHighlight(Look look, const std::optional<Part>& part) {
    if (part) {
        const QString material = addMaterialLike(look, "highlight", {});
        assignPart(look, *part, material);
        const QString bands = look.sources({look.root(material)->id, "color"}).front().node;
        unwire(look, {bands, "color"});
        setNodeValue(look, {bands, "color"}, Color{255, 140, 30});
    }
    return look;
}

} // namespace

LookBaker::LookBaker(Document& document, QRhi::Implementation backend) : m_document(document), m_shaders(backend) {
    connect(&document, &Document::lookChanged, this, &LookBaker::request);
    connect(&document, &Document::momentChanged, this, &LookBaker::request);
    connect(&document, &Document::viewChanged, this, &LookBaker::request);
    connect(&document.readings(), &Readings::wanted, this, &LookBaker::request);
    request();
}

void LookBaker::setWantsBefore(bool wanted) {
    m_wantsBefore = wanted;
    request();
}

void LookBaker::request() {
    if (!m_document.scene()) {
        return;
    }
    const auto work = [this, look = withHighlight(m_document.posedLook(), m_document.highlight()),
                       scene = m_document.scene(), wantsBefore = m_wantsBefore,
                       wantsLight = m_document.readings().areWanted(), view = m_document.view(), last = m_sides] {
        QString error;
        // A side that is the same as before keeps its object, and so its refined picture.
        const auto bake = [&](const Look& side, const QString& shown, const std::shared_ptr<const BakedStage>& known) {
            const Look wanted = essence(lookForView(side, shown).value_or(side));
            const QString buffer = bufferViews().contains(shown) ? shown : "final";
            if (known && known->stage.scene == scene && known->stage.look == wanted && known->stage.view == buffer) {
                return known;
            }
            const auto baked = bakeLook(wanted, scene, m_images, m_shaders, buffer);
            error = baked ? error : baked.error();
            return baked.value_or(nullptr);
        };
        const Sides sides{bake(look, view, last.after),
                          wantsBefore ? bake(asImported(look), "final", last.before) : nullptr,
                          wantsLight ? bake(look, "light", last.light) : nullptr};
        return error.isEmpty() ? Result<Sides>(sides) : failure(error);
    };
    m_job.request(work, [this](const Result<Sides>& sides) {
        m_sides = sides.value_or(m_sides);
        m_problems =
            sides ? sides->after->stage.missingImages + sides->after->stage.warnings : QStringList(sides.error());
        emit finished();
    });
}

} // namespace celsmith
