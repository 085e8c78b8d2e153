"""Listing one's notifications, and marking them as read."""

from typing import Annotated

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from coscribe.features.notifications.service import Notifications, NotificationView
from coscribe.http.authentication import CurrentActor
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

NotificationService = Annotated[Notifications, provided(Notifications)]

router = api_router("notifications")


class ReadNotifications(BaseModel):
    ids: list[str] | None = Field(default=None, description="By default, all of them.")


class NotificationList(TypedDict):
    notifications: list[NotificationView]


@router.get("/notifications", summary="List your notifications")
async def list_notifications(
    actor: CurrentActor, notifications: NotificationService
) -> NotificationList:
    return {"notifications": await notifications.list_for(actor)}


@router.post("/notifications/read", status_code=204, summary="Mark notifications as read")
async def mark_read(
    body: ReadNotifications, actor: CurrentActor, notifications: NotificationService
) -> None:
    await notifications.mark_read(actor, body.ids)


FEATURE = Feature(router.routes, services=[Notifications])
