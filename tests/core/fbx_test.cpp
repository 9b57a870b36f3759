#include "core/import/import.h"
#include "core/shot/model_setup.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

constexpr qint64 ticksASecond = 46'186'158'000;
constexpr int linearKey = 0x4;
constexpr int steppedKey = 0x2;

/// Writes a text FBX in centimetres.
class FbxMaker {
public:
    /// `properties` are such as `Lcl Translation=1,2,3`. Gives the object's id.
    int add(const QString& kind, const QString& name, const QString& subtype, const QStringList& properties = {},
            const QString& records = {}) {
        const QString prefix =
            QMap<QString, QString>{{"AnimationStack", "AnimStack"}, {"AnimationLayer", "AnimLayer"}}.value(kind, kind);
        m_objects += QString("%1: %2, \"%3::%4\", \"%5\" {\nProperties70: {\n")
                         .arg(kind, QString::number(++m_lastId), prefix, name, subtype);
        for (const QString& property : properties) {
            const QString value = property.section('=', 1);
            m_objects += QString("P: \"%1\", \"%2\", \"\", \"A\",%3\n")
                             .arg(property.section('=', 0, 0), value.contains(',') ? "Vector3D" : "double", value);
        }
        m_objects += "}\n" + records + "}\n";
        return m_lastId;
    }

    int link(int child, int parent, const QString& property = {}) {
        m_connections += property.isEmpty() ? QString("C: \"OO\",%1,%2\n").arg(child).arg(parent)
                                            : QString("C: \"OP\",%1,%2, \"%3\"\n").arg(child).arg(parent).arg(property);
        return child;
    }

    static QString array(const QString& name, const QString& numbers) {
        return QString("%1: *%2 {\na: %3\n}\n").arg(name).arg(numbers.count(',') + 1).arg(numbers);
    }

    /// Two metres square unless `points` says otherwise.
    int addCard(const QStringList& properties = {}, int parent = 0,
                const QString& points = "-100,-100,0,100,-100,0,100,100,0,-100,100,0",
                const QString& faces = "0,1,2,-4") {
        const int model = link(add("Model", "card", "Mesh", properties), parent);
        geometry = link(
            add("Geometry", "card", "Mesh", {}, array("Vertices", points) + array("PolygonVertexIndex", faces)), model);
        return model;
    }

    /// To the last card: it lifts those points a metre.
    int addShape(const QString& points, int percent) {
        const int deformer = link(add("Deformer", "shapes", "BlendShape"), geometry);
        const int channel = link(add("Deformer", "lift", "BlendShapeChannel", {},
                                     QString("DeformPercent: %1\n").arg(percent) + array("FullWeights", "100")),
                                 deformer);
        const QString moves = QStringList(points.count(',') + 1, "0,100,0").join(',');
        link(add("Geometry", "lift", "Shape", {}, array("Indexes", points) + array("Vertices", moves)), channel);
        return channel;
    }

    /// From 0 to `value` in one second.
    void animate(int model, const QString& property, const QString& part, double value, int keyFlags = linearKey) {
        const int stack = add("AnimationStack", "take", "");
        const int layer = link(add("AnimationLayer", "base", ""), stack);
        const int node = link(link(add("AnimationCurveNode", "curves", ""), layer), model, property);
        link(add("AnimationCurve", "", "", {},
                 array("KeyTime", QString("0,%1").arg(ticksASecond)) +
                     array("KeyValueFloat", QString("0,%1").arg(value)) +
                     array("KeyAttrFlags", QString::number(keyFlags)) + array("KeyAttrDataFloat", "0,0,0,0") +
                     array("KeyAttrRefCount", "2")),
             node, part);
    }

    std::shared_ptr<const Scene> opened() const {
        return must(importModel(writeScratch(
            "made.fbx", ("; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
                         "GlobalSettings: {\nProperties70: {\nP: \"UnitScaleFactor\", \"double\", \"\", \"\",1\n}\n}\n"
                         "Objects: {\n" +
                         m_objects + "}\nConnections: {\n" + m_connections + "}\n")
                            .toUtf8())));
    }

    int geometry = 0;

private:
    QString m_objects;
    QString m_connections;
    int m_lastId = 0;
};

} // namespace

class FbxTest : public QObject {
    Q_OBJECT

private slots:
    void pivotHoldsAtRestAndInAClip() {
        FbxMaker resting;
        resting.addCard({"RotationPivot=100,0,0", "Lcl Rotation=0,0,90"});
        COMPARE_PLACE(boundsOf(*resting.opened()).centre(), 1, -1, 0);
        FbxMaker turning;
        turning.animate(turning.addCard({"RotationPivot=100,0,0"}), "Lcl Rotation", "d|Z", 90);
        const auto scene = turning.opened();
        COMPARE_PLACE(boundsOf(*scene, 0, 1).centre(), 1, -1, 0);
        COMPARE_PLACE(boundsOf(*scene, 0, 0.5).centre(), 1 - std::sqrt(0.5), -std::sqrt(0.5), 0);
    }

    void scalingHasItsOwnPivot() {
        FbxMaker maker;
        maker.addCard({"ScalingPivot=100,0,0", "Lcl Scaling=3,3,3"});
        COMPARE_PLACE(boundsOf(*maker.opened()).centre(), -2, 0, 0);
    }

    void geometricTransformDoesNotReachChildren() {
        FbxMaker maker;
        maker.addCard({}, maker.addCard({"GeometricTranslation=300,0,0", "Lcl Rotation=0,0,90"}));
        const auto scene = maker.opened();
        COMPARE_PLACE(boundsOf(*scene, 0).centre() + boundsOf(*scene, 1).centre(), 0, 3, 0);
        COMPARE_PLACE(scene->bounds.size(), 2, 5, 0);
    }

    void postRotationIsUndoneAndPreRotationDone() {
        for (const auto& [property, side] : {std::pair{"PreRotation", 1}, {"PostRotation", -1}}) {
            FbxMaker maker;
            maker.addCard({"GeometricTranslation=100,0,0", "RotationActive=1", QString(property) + "=0,0,90"});
            COMPARE_PLACE(boundsOf(*maker.opened()).centre(), 0, side, 0);
        }
    }

    void steppedKeysHold() {
        for (const auto& [flags, x] : {std::pair{linearKey, 0.5}, {steppedKey, 0.0}}) {
            FbxMaker maker;
            maker.animate(maker.addCard(), "Lcl Translation", "d|X", 100, flags);
            const auto scene = maker.opened();
            COMPARE_PLACE(boundsOf(*scene, 0, 0.5).centre(), x, 0, 0);
            COMPARE_PLACE(boundsOf(*scene, 0, 1).centre(), 1, 0, 0);
        }
    }

    void hiddenObjectIsKeptButNotDrawn() {
        FbxMaker maker;
        maker.addCard();
        maker.addCard({"Visibility=0"});
        const auto scene = maker.opened();
        QVERIFY(isShown({}, *scene, scene->instances.at(0)));
        QVERIFY(!isShown({}, *scene, scene->instances.at(1)));
    }

    void shapeStartsAtTheFilesWeight() {
        FbxMaker maker;
        maker.addCard();
        maker.addShape("0,1,2,3", 40);
        COMPARE_PLACE(boundsOf(*maker.opened()).centre(), 0, 0.4, 0);
    }

    void pointsThatAShapePartsAreNotWelded() {
        FbxMaker maker;
        maker.addCard({}, 0, "0,0,0,100,0,0,0,100,0,0,0,0,0,-100,0,100,0,0", "0,1,-3,3,4,-6");
        maker.addShape("0,1,2", 100);
        const auto scene = maker.opened();
        const Instance& lips = scene->instances.front();
        const std::vector<glm::vec3> places = worldPositions(*scene, poseOf(*scene), lips);
        for (size_t corner = 0; corner < 6; ++corner) {
            const float height = places[lips.mesh->indices[corner]].y;
            QVERIFY(corner < 3 ? height > 0.99 : height < 0.01);
        }
    }

    void cameraKeepsItsLensAndLooksAlongX() {
        FbxMaker maker;
        maker.addCard();
        const int model = maker.link(maker.add("Model", "view", "Camera", {"Lcl Translation=-500,0,0"}), 0);
        maker.link(maker.add("NodeAttribute", "view", "Camera", {"FieldOfView=90"}), model);
        const auto scene = maker.opened();
        const Camera camera = cameraFrom(scene->cameras.at(0), {}, *scene);
        COMPARE_NEAR(camera.fov, 90, 1e-3);
        COMPARE_PLACE(camera.eye, -5, 0, 0);
        COMPARE_PLACE(glm::normalize(camera.target - camera.eye), 1, 0, 0);
    }

    void whatIsNotFollowedIsNamed() {
        FbxMaker maker;
        maker.addCard({"InheritType=2"}, maker.addCard({"Lcl Scaling=2,2,2"}));
        const int channel = maker.addShape("0", 0);
        maker.link(maker.add("Geometry", "half", "Shape", {},
                             FbxMaker::array("Indexes", "0") + FbxMaker::array("Vertices", "1,0,0")),
                   channel);
        maker.link(maker.add("Deformer", "skin", "Skin", {}, "SkinningType: \"DualQuaternion\"\n"), maker.geometry);
        const QString notes = maker.opened()->notes.join('\n');
        for (const char* feature : {"in-between", "dual quaternion", "scale inheritance"}) {
            VERIFY_CONTAINS(notes, feature);
        }
    }
};

CELSMITH_TEST(FbxTest)
#include "fbx_test.moc"
